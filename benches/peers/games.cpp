// Pile games and races on FLINT, by the algorithms that we use.
//
// Games are solved in z = x/d, for the total weight d, where every polynomial is integral. A
// `scale` of d asks for x instead.
#include "common.h"

#include <flint/fmpz_poly_mat.h>

#include <algorithm>
#include <numeric>

struct Game {
    vector<long> steps, weights;
    long target;

    Game(const Case& input, size_t line) : target(input.number(input.lists.size() - 1)) {
        for (size_t k = 0; k < input.lists[line].size(); k++) {
            steps.push_back(input.number(line, k)), weights.push_back(input.number(line + 1, k));
        }
    }

    long total() const { return std::accumulate(weights.begin(), weights.end(), 0L); }
    bool operator==(const Game&) const = default;
};

static Poly operator*(const Poly& f, const Poly& g) { return made<Poly>(fmpz_poly_mul, f, g); }
static Poly operator-(const Poly& f, const Poly& g) { return made<Poly>(fmpz_poly_sub, f, g); }
static Poly shifted(const Poly& f, long places) { return made<Poly>(fmpz_poly_shift_left, f, places); }
static Poly reversed(const Poly& f, long length) { return made<Poly>(fmpz_poly_reverse, f, length); }

static Poly linear(long constant, long slope) {
    auto f = made<Poly>(fmpz_poly_set_si, constant);
    return fmpz_poly_set_coeff_si(f, 1, slope), std::move(f);
}

// The coefficients at first, first + step, ….
static Poly part(const Poly& f, long first, long step = 2) {
    Poly kept;
    for (long k = first; k < f->length; k += step) fmpz_poly_set_coeff_fmpz(kept, k / step, f->coeffs + k);
    return kept;
}

static Integer power(Word base, Word exponent) { return made<Integer>(fmpz_ui_pow_ui, base, exponent); }

// The closed forms for a step up and a step down, one of them of size 1, in the polynomials A_m and
// B_m of crates/games/src/pile/two_step.rs.
struct TwoStep {
    long rise, fall, up, down, target, cycle = rise + fall;

    // first·B_m in the variable scale·z, each coefficient from the one before.
    Poly determinant(long m, const Integer& first, long scale) const {
        long unit = rise == 1 ? up : down, other = rise == 1 ? -down : -up;
        auto f = made<Poly>(fmpz_poly_set_fmpz, first);
        fmpz_poly_fit_length(f, m + 1), _fmpz_poly_set_length(f, m + 1);
        for (long k = 0; k < m; k++) {
            long j = k / cycle, i = k % cycle;
            fmpz* next = f->coeffs + k + 1;
            fmpz_mul_si(next, next - 1, (i ? unit : other) * (m - k));
            fmpz_divexact_ui(next, next, scale * (i + 1 == cycle ? j + 1 : m - k + j));
        }
        return f;
    }

    Function unit_rise(long scale) const {
        Function g{{}, determinant(target, power(scale, target), scale)};
        return fmpz_poly_set_coeff_fmpz(g.numerator, target, power(up, target)), std::move(g);
    }

    Poly inflated(const Poly& f) const { return made<Poly>(fmpz_poly_inflate, f, cycle); }

    // Coefficient k times down^k·scale^(length − 1 − k)/divisor.
    void out_of_y(Poly& f, Integer divisor, long length, long scale) const {
        Integer multiplier = power(scale, length), common;
        for (fmpz* c = f->coeffs; c < f->coeffs + f->length; c++) {
            fmpz_divexact_ui(multiplier, multiplier, scale);
            fmpz_divexact(c, c, divisor), fmpz_mul(c, c, multiplier);
            fmpz_gcd_ui(common, divisor, down), fmpz_divexact(divisor, divisor, common);
            fmpz_mul_ui(multiplier, multiplier, down / fmpz_get_ui(common));
        }
    }

    Function unit_fall(long scale) const {
        long depth = target - 1;
        auto clearing = power(down, (target + cycle - 1) / cycle);
        auto lower = determinant(depth, clearing, down), upper = determinant(target, clearing, down);
        auto previous = part(lower, 0, cycle), last = part(upper, 0, cycle);
        Function g{{}, inflated(last) - shifted(inflated(previous), 1)};
        for (long i = 1; i < cycle; i++) {
            auto sums = last * part(lower, i, cycle) - previous * part(upper, i, cycle);
            for (long j = sums->length - 1; j >= 0 && i + j * cycle >= depth; j--) {
                fmpz_poly_set_coeff_fmpz(g.numerator, i + j * cycle - depth, sums->coeffs + j);
            }
        }
        cancel(g);
        long length = std::max(g.numerator->length, g.denominator->length);
        out_of_y(g.numerator, made<Integer>(fmpz_mul, g.denominator->coeffs, clearing), length, scale);
        out_of_y(g.denominator, made<Integer>(fmpz_set, g.denominator->coeffs), length, scale);
        return g;
    }
};

// For short steps: a power of λ modulo their polynomial over Z[1/z], and two determinants. See
// crates/games/src/pile/powering.rs.
static Function by_powering(const Game& game) {
    long rise = game.steps.front(), fall = -game.steps.back(), width = rise + fall;
    long top = game.weights.front(), first = game.target + fall;
    vector<Poly> rule(width), remainder(1);
    fmpz_poly_set_coeff_ui(rule[fall], 1, 1), fmpz_poly_one(remainder[0]);
    for (size_t k = 1; k < game.steps.size(); k++) fmpz_poly_set_coeff_si(rule[game.steps[k] + fall], 0, -game.weights[k]);
    for (long i = 0; i < width; i++) fmpz_poly_scalar_mul_fmpz(rule[i], rule[i], power(top, width - 1 - i));
    auto reduce = [&](vector<Poly>& f) {
        for (; (long)f.size() > width; f.pop_back()) {
            for (long i = 0; i < width; i++) {
                auto& lower = f[f.size() - 1 - width + i];
                fmpz_poly_add(lower, lower, f.back() * rule[i]);
            }
        }
    };
    for (int bit = FLINT_BIT_COUNT(first) - 1; bit >= 0; bit--) {
        vector<Poly> square(2 * width);
        for (size_t i = 0; i < remainder.size(); i++) {
            for (size_t j = i; j < remainder.size(); j++) {
                fmpz_poly_scalar_addmul_ui(square[i + j + (first >> bit & 1)], remainder[i] * remainder[j], 1 + (i < j));
            }
        }
        reduce(square), remainder = std::move(square);
    }
    fmpz_poly_mat_t system;
    fmpz_poly_mat_init(system, rise, rise);
    for (long row = 0; row < rise; row++) {
        for (long i = 0; i < width; i++) {
            auto entry = fmpz_poly_mat_entry(system, row, std::max(0L, i - fall));
            fmpz_poly_scalar_addmul_fmpz(entry, remainder[i], power(top, i <= fall ? i : 0));
        }
        remainder.emplace(remainder.begin()), reduce(remainder);
    }
    auto denominator = made<Poly>(fmpz_poly_mat_det, system);
    for (long row = 0; row < rise; row++) fmpz_poly_set_fmpz(fmpz_poly_mat_entry(system, row, 0), power(top, first + row));
    auto numerator = made<Poly>(fmpz_poly_mat_det, system);
    fmpz_poly_mat_clear(system);
    Function g{reversed(numerator, denominator->length), reversed(denominator, denominator->length)};
    return cancel(g), std::move(g);
}

static Function without_content(Function f) {
    auto common = made<Integer>(fmpz_poly_content, f.denominator);
    _fmpz_vec_content_chained(common, f.numerator->coeffs, f.numerator->length, common);
    if (fmpz_is_one(common)) return f;
    for (auto* part : {&f.numerator, &f.denominator}) fmpz_poly_scalar_divexact_fmpz(*part, *part, common);
    return f;
}

// From z = x/`ratio` to x, in lowest terms.
static Function in_x(Function f, long ratio) {
    auto scale = made<Integer>(fmpz_one);
    for (long k = std::max(f.numerator->length, f.denominator->length) - 1; k >= 0; k--, fmpz_mul_ui(scale, scale, ratio)) {
        for (auto* part : {&f.numerator, &f.denominator}) {
            if (k < (*part)->length) fmpz_mul((*part)->coeffs + k, (*part)->coeffs + k, scale);
        }
    }
    return without_content(std::move(f));
}

// The steps are listed from the greatest down.
static Function solve(const Game& game, long scale) {
    if (game.steps.size() != 2) return in_x(by_powering(game), scale);
    TwoStep forms{game.steps[0], -game.steps[1], game.weights[0], game.weights[1], game.target};
    return without_content(forms.rise == 1 ? forms.unit_rise(scale) : forms.unit_fall(scale));
}

// The numerator of Σ P(X ≥ k)·z^k, where x = `ratio`·z.
static Poly waiting(const Function& g, long ratio) {
    return made<Poly>(fmpz_poly_div, g.denominator - g.numerator * linear(0, ratio), linear(1, -ratio));
}

// The top coefficient of h/f modulo g, over that of g. Only it is lifted, times a resultant.
static Fraction residue_sum(const Poly& h, Poly f, Poly g) {
    auto scale = made<Integer>(fmpz_mul, made<Integer>(fmpz_poly_content, f), g->coeffs + g->length - 1);
    for (auto* part : {&f, &g}) fmpz_poly_scalar_divexact_fmpz(*part, *part, made<Integer>(fmpz_poly_content, *part));
    long excess = std::max(1L, h->length + 2 - g->length - f->length);
    auto parts = lift_until_stable([&](nmod_t field) {
        ModPoly left(f, field), right(g, field), top(h, field), inverse(field);
        Word below = nmod_mul(nmod_poly_resultant(left, right), nmod_pow_ui(right[g->length - 1], excess, field), field);
        nmod_poly_rem(left, left, right), nmod_poly_invmod(inverse, left, right);
        nmod_poly_mulmod(top, top, inverse, right);
        return Words{nmod_mul(top[g->length - 2], below, field), below};
    });
    return made<Fraction>(fmpq_set_fmpz_frac, parts[0], made<Integer>(fmpz_mul, parts[1], scale));
}

// (1 + P(tie))/2 for a step up of 1, where x = (1 − s)/(1 + s) halves the degree of the equation.
static Fraction equal_odds(const Game& game) {
    long n = game.target;
    auto half_plane = [](const Poly& f, long length) {
        auto moved = reversed(made<Poly>(fmpz_poly_compose, f, linear(-1, 2)), length);
        return made<Poly>(fmpz_poly_compose, moved, linear(1, 1));
    };
    auto g = solve(game, game.total());
    auto p = half_plane(made<Poly>(fmpz_poly_shift_right, g.numerator, n), n), q = half_plane(g.denominator, n + 1);
    auto h = part(p * made<Poly>(fmpz_poly_compose, p, linear(0, -1)), 0), even = part(q, 0), odd = shifted(part(q, 1), 1);
    auto tie = n % 2 ? residue_sum(h, std::move(even), std::move(odd)) : residue_sum(h, Poly() - odd, std::move(even));
    return fmpq_add_si(tie, tie, 1), fmpq_div_2exp(tie, tie, 1), std::move(tie);
}

static Fraction unequal_odds(const Game& first, const Game& second) {
    auto ending = solve(first, first.total()), other = solve(second, second.total());
    long length = second.target + 1;
    auto h = ending.numerator * reversed(waiting(other, 1), length);
    return residue_sum(h, std::move(ending.denominator), reversed(other.denominator, length + 1));
}

void flint_games(const Case& input) {
    const auto& operation = input.operation;
    if (operation != "solo" && operation != "racefunction" && operation != "odds") return;
    Game game(input, 0);
    long total = game.total();
    if (operation == "solo") return timed([&] { return solve(game, total); });
    Game second(input, 2);
    if (operation == "odds") return timed([&] { return game == second ? equal_odds(game) : unequal_odds(game, second); });
    timed([&] {
        auto g = solve(game, 1);
        return in_x(hadamard(g.numerator, g.denominator, waiting(g, total), g.denominator, true), total * total);
    });
}
