// The operations that PARI has.
#include "common.h"

#undef ulong
#include <pari/pari.h>

static GEN imported(const fmpz& value) {
    char* digits = fmpz_get_str(nullptr, 16, made<Integer>(fmpz_abs, &value));
    GEN magnitude = strtoi(("0x" + string(digits)).c_str());
    return flint_free(digits), fmpz_sgn(&value) < 0 ? negi(magnitude) : magnitude;
}

static GEN column(const Case& input, size_t line) {
    GEN entries = zerocol(line < input.lists.size() ? input.lists[line].size() : 0);
    for (long k = 1; k < lg(entries); k++) gel(entries, k) = imported(input.lists[line][k - 1]);
    return entries;
}

static Word value_of(GEN f) { return Rg_to_Fl(gsubst(gtrunc(f), 0, mkintmodu(POINT, PRIME)), PRIME); }

static Word of_factors(GEN factors) {
    Word sum = 0;
    for (long k = 1; k <= nbrows(factors); k++) sum += value_of(gcoeff(factors, k, 1)) * itos(gcoeff(factors, k, 2)) % PRIME;
    return sum;
}

void pari(const Case& input) {
    pari_init_opts(3L << 30, 1 << 16, INIT_DFTm | INIT_noIMTm | INIT_noINTGMPm);
    pari_mt_nbthreads = 1;
    auto offer = [&](const char* name, auto work, Word (*digest_of)(GEN) = value_of) {
        pari_sp top = avma;
        if (input.operation == name) timed([&] { return set_avma(top), work(); }, digest_of);
    };
    GEN f = RgV_to_RgX(column(input, 0), 0), g = RgV_to_RgX(column(input, 1), 0);
    offer("mul", [&] { return ZX_mul(f, g); });
    offer("gcd", [&] { return ZX_gcd(f, g); });
    offer("resultant", [&] { return ZX_resultant(f, g); });
    offer("factor", [&] { return ZX_factor(f); }, of_factors);
    offer("roots", [&] { return realroots(f, nullptr, DEFAULTPREC); }, [](GEN roots) -> Word { return lg(roots) - 1; });
    if (degpol(g) == 1 && equali1(gel(g, 3))) offer("compose", [&] { return ZX_translate(f, gel(g, 2)); });
    if (input.operation.starts_with("series.")) {
        GEN error = zeroser(0, input.number(2)), outer = gadd(f, error), inner = gadd(g, error);
        offer("series.inverse", [&] { return ginv(outer); });
        offer("series.exp", [&] { return gexp(outer, DEFAULTPREC); });
        offer("series.log", [&] { return glog(outer, DEFAULTPREC); });
        offer("series.compose", [&] { return gsubst(outer, 0, inner); });
        offer("series.revert", [&] { return serreverse(outer); });
    }
    if (input.operation.starts_with("matrix.")) {
        GEN matrix = cgetg(input.lists[0].size() + 1, t_MAT);
        for (long k = 1; k < lg(matrix); k++) gel(matrix, k) = column(input, k - 1);
        offer("matrix.det", [&] { return ZM_det(matrix); });
    }
}
