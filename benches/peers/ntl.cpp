// The operations that NTL has, and a far term by halving on its transform.
#include <NTL/ZZXFactoring.h>
#include <NTL/lzz_pX.h>
#include <NTL/mat_ZZ.h>
#include <NTL/mat_poly_ZZ.h>

#include "common.h"

using namespace NTL;

static ZZ imported(const fmpz& value) {
    mpz_t copy;
    mpz_init(copy), fmpz_get_mpz(copy, &value);
    ZZ number = ZZFromBytes((const unsigned char*)mpz_limbs_read(copy), 8 * mpz_size(copy)) * mpz_sgn(copy);
    return mpz_clear(copy), number;
}

static ZZX polynomial(const Case& input, size_t line) {
    ZZX f;
    if (line >= input.lists.size()) return f;
    for (long k = input.lists[line].size() - 1; k >= 0; k--) SetCoeff(f, k, imported(input.lists[line][k]));
    return f;
}

static Word of_number(const ZZ& value) { return value % long(PRIME); }
static Word of_polynomial(const ZZX& f) { return horner(deg(f) + 1, [&](long k) { return of_number(f[k]); }); }
static Word of_residues(const zz_pX& f) { return horner(deg(f) + 1, [&](long k) { return rep(f[k]); }); }

static void set_modulus(long modulus) { modulus % (1 << 23) == 1 ? zz_p::UserFFTInit(modulus) : zz_p::init(modulus); }

// Bostan and Mori's halving, on the transforms of even and odd parts.
static Word by_halving(zz_pX a, zz_pX b, long index) {
    long order = deg(b), levels = NextPowerOfTwo(order + 2);
    zz_pX even, odd, s, t;
    fftRep a_even, a_odd, b_even, b_odd, u, v;
    auto split = [&](zz_pX& f, fftRep& of_even, fftRep& of_odd) {
        clear(even), clear(odd);
        for (long k = deg(f); k >= 0; k--) SetCoeff(k & 1 ? odd : even, k / 2, f[k]);
        TofftRep(of_even, even, levels), TofftRep(of_odd, odd, levels);
    };
    auto cross = [&](fftRep& with_even, fftRep& with_odd, long shift) {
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

static void far_residue(const ZZX& signature, const ZZX& start, long index) {
    auto rule = [&] { return 1 - (conv<zz_pX>(signature) << 1); };
    timed([&] {
        auto denominator = rule();
        return by_halving(MulTrunc(conv<zz_pX>(start), denominator, deg(denominator)), denominator, index);
    });
    timed([&]() -> Word {
        zz_p sum;
        InnerProduct(sum, PowerXMod(index, zz_pXModulus(reverse(rule()))).rep, conv<zz_pX>(start).rep);
        return rep(sum);
    });
}

static void on_residues(const string& operation, const zz_pX& f, const zz_pX& g) {
    if (operation == "mod.mul") timed([&] { return f * g; }, of_residues);
    if (operation == "mod.gcd") timed([&] { return GCD(f, g); }, of_residues);
    if (operation == "mod.inverse") timed([&] { return InvTrunc(f, deg(f) + 1); }, of_residues);
    if (operation != "mod.divrem") return;
    timed([&] {
        std::pair<zz_pX, zz_pX> parts;
        return DivRem(parts.first, parts.second, f, g), parts;
    }, [](auto& parts) { return of_residues(parts.first) + of_residues(parts.second); });
}

void ntl(const Case& input) {
    const auto& operation = input.operation;
    ZZX f = polynomial(input, 0), g = polynomial(input, 1);
    if (operation == "mul") timed([&] { return f * g; }, of_polynomial);
    if (operation == "gcd") timed([&] { return GCD(f, g); }, of_polynomial);
    if (operation == "divexact") timed([&] { ZZX quotient; return divide(quotient, f, g), quotient; }, of_polynomial);
    if (operation == "resultant") timed([&] { return resultant(f, g, 1); }, of_number);
    if (operation == "factor") {
        timed([&] {
            ZZ content;
            vec_pair_ZZX_long factors;
            return factor(content, factors, f), factors;
        }, [](auto& factors) {
            Word sum = 0;
            for (auto& factor : factors) sum += of_polynomial(factor.a) * factor.b % PRIME;
            return sum;
        });
    }
    if (operation == "matrix.det") {
        long size = input.lists.size();
        mat_ZZ matrix(INIT_SIZE, size, size);
        for (long k = 0; k < size * size; k++) matrix[k / size][k % size] = imported(input.lists[k / size][k % size]);
        timed([&] { return determinant(matrix, 1); }, of_number);
    }
    if (operation == "guessmod") {
        set_modulus(input.number(1));
        long count = input.lists[0].size();
        timed([&] { return reverse(MinPolySeq(VectorCopy(conv<zz_pX>(f), count), count / 2)); }, of_residues);
    }
    if (operation == "termmod") set_modulus(input.number(3)), far_residue(f, g, input.number(2));
    if (operation.starts_with("mod.")) set_modulus(input.number(2)), on_residues(operation, conv<zz_pX>(f), conv<zz_pX>(g));
}
