// The workloads on FLINT and NTL. Usage: peers NAME SIZE. Prints the best time and a digest.
// Inputs, digests and the stopping rule are those of the Rust side, in ../src.
#include <NTL/ZZXFactoring.h>
#include <NTL/lzz_pX.h>
#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

using std::vector;

const long SMALL_PRIME = 998244353, POINT = 12345, PRIME = 1000000007;

struct Poly {
    fmpz_poly_t value;
    Poly(const vector<long>& coefficients = {}) {
        fmpz_poly_init(value);
        for (size_t k = 0; k < coefficients.size(); k++) fmpz_poly_set_coeff_si(value, k, coefficients[k]);
    }
    Poly(const Poly&) = delete;
    ~Poly() { fmpz_poly_clear(value); }
    operator fmpz_poly_struct*() { return value; }
    long degree() { return value->length - 1; }
};

struct ModPoly {
    nmod_poly_t value;
    ModPoly(ulong prime) { nmod_poly_init(value, prime); }
    ModPoly(Poly& f, ulong prime) : ModPoly(prime) { fmpz_poly_get_nmod_poly(value, f); }
    ~ModPoly() { nmod_poly_clear(value); }
    operator nmod_poly_struct*() { return value; }
    ulong operator[](long k) { return nmod_poly_get_coeff_ui(value, k); }
};

struct Generator {
    long state;
    long draw() { return (state = (state * 1103515245 + 12345) % (1L << 31)) >> 16; }
    vector<long> digits(long count) {
        vector<long> list(count);
        for (long& digit : list) digit = draw() % 19 - 9;
        if (!list.back()) list.back() = 1;
        return list;
    }
    NTL::ZZX polynomial(long degree, long bits) {
        NTL::ZZX f;
        vector<unsigned char> bytes(bits / 8);
        for (long k = 0; k <= degree; k++) {
            for (auto& byte : bytes) byte = draw() >> 7;
            NTL::ZZ c = NTL::ZZFromBytes(bytes.data(), bytes.size());
            SetCoeff(f, k, bytes.back() >> 7 ? c - NTL::power2_ZZ(bits) : c);
        }
        return f;
    }
};

vector<long> numerator(long order, long seed = 1) { return Generator{seed + 100}.digits(order); }

vector<long> denominator(long order, long seed = 1) {
    auto list = Generator{seed}.digits(order);
    list.insert(list.begin(), 1);
    return list;
}

NTL::zz_pX residues(const vector<long>& coefficients) {
    NTL::zz_pX f;
    for (size_t k = 0; k < coefficients.size(); k++) SetCoeff(f, k, coefficients[k]);
    return f;
}

long digest(const NTL::ZZX& f) {
    long sum = 0;
    for (long k = deg(f); k >= 0; k--) sum = (sum * POINT + f[k] % PRIME) % PRIME;
    return sum;
}

// The digest of (above / below)(x / ratio).
long digest(Poly& above, Poly& below, long ratio = 1) {
    ulong point = POINT * n_invmod(ratio, PRIME) % PRIME;
    return fmpz_poly_evaluate_mod(above, point, PRIME) * n_invmod(fmpz_poly_evaluate_mod(below, point, PRIME), PRIME) % PRIME;
}

void timed(std::function<void()> work, std::function<long()> digest) {
    double best = 1e300, spent = 0;
    for (int runs = 0; spent <= 3 && (runs < 3 || spent <= 0.5); runs++) {
        auto start = std::chrono::steady_clock::now();
        work();
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        best = std::min(best, seconds), spent += seconds;
    }
    printf("%.9f %ld\n", best, digest());
}

// One prime, a lift, and an exact check of every term.
void guess(Poly& above, Poly& below, Poly& terms, long count) {
    static const ulong prime = n_nextprime(1UL << 62, 1);
    ModPoly series(terms, prime), rule(prime);
    nmod_berlekamp_massey_t search;
    nmod_berlekamp_massey_init(search, prime);
    for (long k = 0; k < count; k++) nmod_berlekamp_massey_add_point(search, series[k]);
    nmod_berlekamp_massey_reduce(search);
    nmod_poly_make_monic(rule, nmod_berlekamp_massey_V_poly(search));
    nmod_berlekamp_massey_clear(search);
    fmpz_poly_set_nmod_poly(below, rule);
    fmpz_poly_reverse(below, below, below.degree() + 1);
    fmpz_poly_mullow(above, below, terms, count);
    if (above.degree() >= below.degree()) abort();
}

// The image of a Hadamard product of `length` coefficients above and below, by power sums.
vector<ulong> hadamard_image(Poly* parts[4], long length, bool symmetric, ulong p) {
    ModPoly a(*parts[0], p), b(*parts[1], p), c(*parts[2], p), d(*parts[3], p), r(p), s(p), t(p), u(p), below(p);
    nmod_t field = a.value->mod;
    nmod_poly_reverse(r, b, parts[1]->degree() + 1);
    nmod_poly_power_sums(s, r, symmetric ? 2 * length : length);
    if (!symmetric) nmod_poly_reverse(r, d, parts[3]->degree() + 1), nmod_poly_power_sums(t, r, length);
    for (long k = length - 1; k >= 0; k--) {
        ulong product = nmod_mul(s[k], symmetric ? s[k] : t[k], field);
        nmod_poly_set_coeff_ui(u, k, symmetric ? nmod_mul(nmod_add(product, s[2 * k], field), (p + 1) / 2, field) : product);
    }
    nmod_poly_power_sums_to_poly(r, u);
    nmod_poly_reverse(below, r, length);
    nmod_poly_div_series(s, a, b, length);
    nmod_poly_div_series(t, c, d, length);
    for (long k = length - 1; k >= 0; k--) nmod_poly_set_coeff_ui(u, k, nmod_mul(s[k], t[k], field));
    nmod_poly_mullow(r, u, below, length);
    vector<ulong> image(2 * length);
    for (long k = 0; k < length; k++) image[k] = r[k], image[length + k] = below[k];
    return image;
}

// Stops when one combination of the coefficients has been stable for two primes, which proves nothing.
void hadamard(Poly& above, Poly& below, Poly& a, Poly& b, Poly& c, Poly& d, bool symmetric) {
    long length = (symmetric ? b.degree() * (b.degree() + 1) / 2 : b.degree() * d.degree()) + 1;
    Poly* parts[4] = {&a, &b, &c, &d};
    vector<ulong> primes;
    vector<vector<ulong>> images;
    fmpz_t probe = {0}, next = {0}, modulus = {1};
    for (ulong stable = 0, p = 1UL << 62; stable < 2;) {
        primes.push_back(p = n_nextprime(p, 1));
        images.push_back(hadamard_image(parts, length, symmetric, p));
        nmod_t field;
        nmod_init(&field, p);
        ulong sum = 0;
        for (long k = 0; k < 2 * length; k++) sum = nmod_addmul(sum, images.back()[k], 1 + k * k * 2654435761UL % 1000003, field);
        fmpz_CRT_ui(next, probe, modulus, sum, p, 1);
        fmpz_mul_ui(modulus, modulus, p);
        stable = fmpz_equal(next, probe) ? stable + 1 : 0;
        fmpz_swap(next, probe);
    }
    fmpz_comb_t comb;
    fmpz_comb_temp_t scratch;
    fmpz_comb_init(comb, primes.data(), primes.size());
    fmpz_comb_temp_init(scratch, comb);
    fmpz_poly_zero(above), fmpz_poly_zero(below);
    vector<ulong> column(primes.size());
    for (long k = 2 * length - 1; k >= 0; k--) {
        for (size_t i = 0; i < primes.size(); i++) column[i] = images[i][k];
        fmpz_multi_CRT_ui(next, column.data(), comb, scratch, 1);
        fmpz_poly_set_coeff_fmpz(k < length ? above : below, k % length, next);
    }
    Poly common;
    fmpz_poly_gcd(common, above, below);
    if (common.degree() > 0) fmpz_poly_div(above, above, common), fmpz_poly_div(below, below, common);
}

// W for steps +1 and -1 of weights 1 and `down`, in z = x / (1 + down)^2.
void race(Poly& above, Poly& below, long target, long down) {
    Poly before({1}), current({1, -down}), step, ending, waiting, pole({1, -1 - down});
    for (long n = 2; n <= target; n++) {
        fmpz_poly_shift_left(step, before, 2);
        fmpz_poly_scalar_mul_si(step, step, down);
        fmpz_poly_sub(before, current, step);
        fmpz_poly_swap(before, current);
    }
    fmpz_poly_set_coeff_si(ending, target, 1);
    fmpz_poly_set(step, current);
    fmpz_poly_set_coeff_si(step, target + 1, -1 - down);
    fmpz_poly_div(waiting, step, pole);
    hadamard(above, below, ending, current, waiting, current, true);
}

// Bostan and Mori's halving, on the transforms of even and odd parts.
long far_term(NTL::zz_pX a, NTL::zz_pX b, long index) {
    long order = deg(b), levels = NTL::NextPowerOfTwo(order + 2);
    NTL::zz_pX even, odd, s, t;
    NTL::fftRep a_even, a_odd, b_even, b_odd, u, v;
    auto split = [&](NTL::zz_pX& f, NTL::fftRep& of_even, NTL::fftRep& of_odd) {
        clear(even), clear(odd);
        for (long k = deg(f); k >= 0; k--) SetCoeff(k & 1 ? odd : even, k / 2, f[k]);
        TofftRep(of_even, even, levels), TofftRep(of_odd, odd, levels);
    };
    auto cross = [&](NTL::fftRep& with_even, NTL::fftRep& with_odd, long shift) {
        mul(u, with_even, b_even), mul(v, with_odd, b_odd);
        FromfftRep(s, u, 0, order), FromfftRep(t, v, 0, order);
        return s - (t << shift);
    };
    for (; index; index /= 2) {
        split(a, a_even, a_odd), split(b, b_even, b_odd);
        a = index & 1 ? cross(a_odd, a_even, 0) : cross(a_even, a_odd, 1);
        b = cross(b_even, b_odd, 1);
    }
    return rep(ConstTerm(a) / ConstTerm(b));
}

int main(int, char** arguments) {
    std::string name = arguments[1];
    long size = atol(arguments[2]), count = 2 * size + 10;
    Generator random{1};
    Poly above, below;
    NTL::ZZX result;
    NTL::zz_p::UserFFTInit(SMALL_PRIME);
    if (name == "product-64" || name == "product-1000") {
        long bits = name == "product-64" ? 64 : 1000;
        NTL::ZZX a = random.polynomial(size, bits), b = random.polynomial(size, bits);
        timed([&] { mul(result, a, b); }, [&] { return digest(result); });
    } else if (name == "gcd") {
        NTL::ZZX common = random.polynomial(size / 2, 64);
        NTL::ZZX a = common * random.polynomial(size / 2, 64), b = common * random.polynomial(size / 2, 64);
        timed([&] { GCD(result, a, b); }, [&] { return digest(result); });
    } else if (name == "guess" || name == "guess-rational") {
        // The rational terms are these over 6^k. The peer is handed them with that scale removed.
        Poly a(numerator(size)), b(denominator(size)), terms;
        fmpz_poly_div_series(terms, a, b, count);
        timed([&] { guess(above, below, terms, count); }, [&] { return digest(above, below, name == "guess" ? 1 : 6); });
    } else if (name == "guess-mod") {
        auto terms = VectorCopy(MulTrunc(residues(numerator(size)), InvTrunc(residues(denominator(size)), count), count), count);
        NTL::zz_pX rule;
        timed([&] { MinPolySeq(rule, terms, size + 5); }, [&] { return digest(NTL::conv<NTL::ZZX>(reverse(rule))); });
    } else if (name == "term-mod") {
        auto a = residues(numerator(size)), b = residues(denominator(size));
        long term;
        timed([&] { term = far_term(a, b, 1000000000000000000); }, [&] { return term; });
    } else if (name == "hadamard") {
        Poly a(numerator(size)), b(denominator(size)), c(numerator(size, 2)), d(denominator(size, 2));
        timed([&] { hadamard(above, below, a, b, c, d, false); }, [&] { return digest(above, below); });
    } else if (name == "race-function") {
        timed([&] { race(above, below, size, 1); }, [&] { return digest(above, below, 4); });
    } else if (name == "factor") {
        race(above, below, size, 2);
        for (long k = below.degree(); k >= 0; k--) {
            SetCoeff(result, k, NTL::conv<NTL::ZZ>(fmpz_get_str(nullptr, 10, below.value->coeffs + k)));
        }
        NTL::ZZ content;
        NTL::vec_pair_ZZX_long factors;
        timed([&] { factor(content, factors, result); }, [&] {
            long sum = 0;
            for (auto& factor : factors) sum += digest(factor.a);
            return sum % PRIME;
        });
    } else {
        return 2;
    }
}
