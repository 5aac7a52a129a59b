// Integers, polynomials and series on FLINT.
#include "common.h"

#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_poly_q.h>

#include <cstring>
#include <memory>

static void on_integers(const string& operation, const Poly& list) {
    auto print = [&] { return std::unique_ptr<char, void (*)(void*)>(fmpz_get_str(nullptr, 10, list->coeffs), flint_free); };
    if (operation == "int.gcd") timed([&] { return made<Integer>(fmpz_poly_content, list); });
    if (operation == "int.print") {
        timed(print, [](auto& text) { return horner(strlen(text.get()), [&](long k) { return text.get()[k]; }); });
    }
    if (operation == "int.parse") {
        auto text = print();
        timed([&] { return made<Integer>(fmpz_set_str, text.get(), 10); });
    }
}

static void on_residues(const Case& input) {
    nmod_t field = field_of(input.number(2));
    ModPoly f(input.polynomials[0], field), g(input.polynomials[1], field);
    long length = input.lists[0].size();
    auto offer = [&](const char* name, auto function, const auto&... operands) {
        if (input.operation != name) return;
        timed([&] {
            ModPoly result(field);
            return function(result, operands...), std::move(result);
        });
    };
    offer("mod.mul", nmod_poly_mul, f, g);
    offer("mod.gcd", nmod_poly_gcd, f, g);
    offer("mod.inverse", nmod_poly_inv_series, f, length);
    offer("mod.exp", nmod_poly_exp_series, f, length);
    offer("mod.log", nmod_poly_log_series, f, length);
    if (input.operation != "mod.divrem") return;
    timed([&] {
        std::pair<ModPoly, ModPoly> parts(field, field);
        return nmod_poly_divrem(parts.first, parts.second, f, g), std::move(parts);
    });
}

static void over_rationals(const Case& input) {
    auto f = made<QPoly>(fmpq_poly_set_fmpz_poly, input.polynomials[0]);
    auto g = made<QPoly>(fmpq_poly_set_fmpz_poly, input.polynomials[1]);
    auto offer = [&](const char* name, auto function, const auto&... operands) {
        if (input.operation == name) timed([&] { return made<QPoly>(function, operands..., input.number(2)); });
    };
    offer("series.inverse", fmpq_poly_inv_series, f);
    offer("series.exp", fmpq_poly_exp_series, f);
    offer("series.log", fmpq_poly_log_series, f);
    offer("series.compose", fmpq_poly_compose_series, f, g);
    offer("series.revert", fmpq_poly_revert_series, f);
    if (input.operation == "divrem") {
        timed([&] {
            std::pair<QPoly, QPoly> parts;
            return fmpq_poly_divrem(parts.first, parts.second, f, g), std::move(parts);
        });
    }
    if (input.operation == "xgcd") {
        timed([&] {
            std::pair<QPoly, std::pair<QPoly, QPoly>> parts;
            return fmpq_poly_xgcd(parts.first, parts.second.first, parts.second.second, f, g), std::move(parts);
        });
    }
    if (input.operation == "expand" && !fmpz_is_one(g->coeffs)) {
        // Each term in lowest terms, as ours are.
        timed([&] {
            auto series = made<QPoly>(fmpq_poly_div_series, f, g, input.number(2));
            vector<Fraction> terms(input.number(2));
            for (size_t k = 0; k < terms.size(); k++) fmpq_poly_get_coeff_fmpq(terms[k], series, k);
            return terms;
        });
    }
}

static void add_functions(const vector<Poly>& parts) {
    fmpz_poly_q_struct f{parts[0], parts[1]}, g{parts[2], parts[3]};
    fmpz_poly_q_canonicalise(&f), fmpz_poly_q_canonicalise(&g);
    using Quotient = Owned<fmpz_poly_q_struct, fmpz_poly_q_init, fmpz_poly_q_clear>;
    timed([&] { return made<Quotient>(fmpz_poly_q_add, &f, &g); },
          [](auto& sum) { return over(digest(sum->num), digest(sum->den)); });
}

static void factor(const Poly& f) {
    using Factors = Owned<fmpz_poly_factor_struct, fmpz_poly_factor_init, fmpz_poly_factor_clear>;
    timed([&] { return made<Factors>(fmpz_poly_factor, f); }, [](auto& factors) {
        Word sum = 0;
        for (long k = 0; k < factors->num; k++) sum += digest(factors->p + k) * factors->exp[k] % PRIME;
        return sum;
    });
}

void flint_algebra(const Case& input) {
    const auto& operation = input.operation;
    const Poly &f = input.polynomials[0], &g = input.polynomials[1];
    if (operation.starts_with("int.")) return on_integers(operation, f);
    if (operation.starts_with("mod.")) return on_residues(input);
    if (operation == "mul") return timed([&] { return made<Poly>(fmpz_poly_mul, f, g); });
    if (operation == "gcd") return timed([&] { return made<Poly>(fmpz_poly_gcd, f, g); });
    if (operation == "divexact") return timed([&] { return made<Poly>(fmpz_poly_divides, f, g); });
    if (operation == "compose") return timed([&] { return made<Poly>(fmpz_poly_compose, f, g); });
    if (operation == "pow") return timed([&] { return made<Poly>(fmpz_poly_pow, f, input.number(1)); });
    if (operation == "resultant") return timed([&] { return made<Integer>(fmpz_poly_resultant, f, g); });
    if (operation == "evaluate") return timed([&] { return made<Integer>(fmpz_poly_evaluate_fmpz, f, g->coeffs); });
    if (operation == "ratadd") return add_functions(input.polynomials);
    if (operation == "factor") return factor(f);
    if (operation == "expand" && fmpz_is_one(g->coeffs)) {
        return timed([&] { return made<Poly>(fmpz_poly_div_series, f, g, input.number(2)); });
    }
    over_rationals(input);
}
