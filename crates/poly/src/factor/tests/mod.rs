mod splitting;

use crate::zpoly::ZPoly;

fn z(text: &str) -> ZPoly {
    text.parse().unwrap()
}

fn expand(powers: &[(ZPoly, usize)]) -> ZPoly {
    powers.iter().fold(ZPoly::one(), |product, (f, m)| product * f.pow(*m as u64).unwrap())
}
