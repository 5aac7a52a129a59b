//! The well-known functions, and what each system calls them.

/// The name in the tree of an infinite bound.
pub const INFINITY: &str = "infinity";

/// Words that end an expression.
pub const KEYWORDS: [&str; 14] = [
    "with",
    "and",
    "where",
    "for",
    "if",
    "when",
    "mod",
    "then",
    "thereafter",
    "starting",
    "divides",
    "to",
    "in",
    "over",
];

/// Each canonical name, and its other spellings. Case does not matter.
const FUNCTIONS: [(&str, &[&str]); 62] = [
    ("sum", &["add", "summation", "Σ"]),
    ("product", &["prod", "mul", "Π"]),
    ("binomial", &["binom", "choose", "comb"]),
    ("factorial", &[]),
    ("double_factorial", &["factorial2", "doublefactorial"]),
    ("subfactorial", &[]),
    ("gamma", &["Γ"]),
    ("pochhammer", &["rf", "risingfactorial"]),
    ("floor", &[]),
    ("ceil", &["ceiling"]),
    ("round", &[]),
    ("frac", &["fractionalpart"]),
    ("abs", &[]),
    ("sign", &["sgn", "signum"]),
    ("mod", &["modp"]),
    ("gcd", &["igcd"]),
    ("lcm", &["ilcm"]),
    ("min", &[]),
    ("max", &[]),
    ("numerator", &["numer"]),
    ("denominator", &["denom"]),
    ("iverson", &["boole"]),
    ("sqrt", &[]),
    ("exp", &[]),
    ("log", &["ln"]),
    ("sin", &[]),
    ("cos", &[]),
    ("tan", &[]),
    ("cot", &[]),
    ("sec", &[]),
    ("csc", &["cosec"]),
    ("sinh", &[]),
    ("cosh", &[]),
    ("tanh", &[]),
    ("coth", &[]),
    ("sech", &[]),
    ("csch", &["cosech"]),
    ("asin", &["arcsin"]),
    ("atan", &["arctan"]),
    ("asinh", &["arcsinh", "arsinh"]),
    ("atanh", &["arctanh", "artanh"]),
    ("LambertW", &["productlog"]),
    ("Fibonacci", &["fib"]),
    ("Lucas", &["lucasl"]),
    ("Pell", &[]),
    ("Jacobsthal", &[]),
    ("Catalan", &["catalannumber"]),
    ("Bell", &["bellb"]),
    ("Bernoulli", &["bernoullib", "bernfrac"]),
    ("harmonic", &["harmonicnumber"]),
    ("partitions", &["partitionsp", "numbpart"]),
    ("Stirling1", &["stirlings1"]),
    ("Stirling2", &["stirlings2"]),
    ("prime", &["ithprime"]),
    ("divisors", &[]),
    ("totient", &["phi", "eulerphi", "φ", "ϕ"]),
    ("moebius", &["mu", "mobius", "moebiusmu", "μ"]),
    ("tau", &["numdiv", "divisor_count", "τ"]),
    ("sigma", &["σ"]),
    ("DivisorSigma", &[]),
    ("sumdiv", &[]),
    ("Rational", &[]),
];

/// Canonical names that only the grammar writes.
const NOTATIONS: [&str; 6] = ["O", "coefficient", "derivative", "entry", "log_base", "root_sum"];

/// Whether `name` is the canonical name of a well-known function.
pub fn is_built_in(name: &str) -> bool {
    NOTATIONS.contains(&name) || FUNCTIONS.iter().any(|(canonical, _)| *canonical == name)
}

/// The canonical name of the function that is spelled so.
pub fn function(spelling: &str) -> Option<&'static str> {
    if spelling.len() == 1 {
        return (spelling == "O").then_some("O");
    }
    let is_it = |name: &&str| name.eq_ignore_ascii_case(spelling);
    let entry = FUNCTIONS.iter().find(|(name, others)| is_it(name) || others.iter().any(is_it));
    entry.map(|(name, _)| *name)
}

/// The canonical name of a constant; any other name is its own.
pub fn constant(spelling: &str) -> &str {
    match spelling {
        "oo" | "inf" | "infty" | "Infinity" => INFINITY,
        "pi" | "π" => "Pi",
        "GoldenRatio" | "golden_ratio" | "varphi" | "φ" | "ϕ" => "phi",
        _ => spelling,
    }
}

/// Whether the function is written without brackets too, as in `sin x`.
pub fn takes_bare_argument(function: &str) -> bool {
    ["exp", "log", "sqrt", "sin", "cos", "tan", "sec", "sinh", "cosh", "tanh"].contains(&function)
}
