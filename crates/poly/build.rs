//! Tells the crate whether it is compiled without optimisation, which no built-in `cfg` does,
//! and so whether it has the transforms on 32-bit lanes and on AVX-512.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, x86_lanes)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    } else if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|target| target == "x86_64") {
        println!("cargo::rustc-cfg=x86_lanes");
    }
}
