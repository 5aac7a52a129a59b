// Pile games and races on FLINT, by the algorithms that we use.
//
// Games are solved in z = x/d, for the total weight d, where every polynomial is integral.
#include "common.h"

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

static Integer power(Word base, Word exponent) { return made<Integer>(fmpz_ui_pow_ui, base, exponent); }

// The closed forms for a step up and a step down, one of them of size 1.
struct TwoStep {
    long rise, fall, up, down, target, cycle = rise + fall;

    // A_m = Σ C(m − uj, j)·(−c)^j, as a polynomial in z^(u+1).
    Poly cycle_sums(long m) const {
        long u = cycle - 1;
        auto sums = made<Poly>(fmpz_poly_one);
        auto ways = made<Integer>(fmpz_one), scale = made<Integer>(fmpz_one);
        auto weight = made<Integer>(fmpz_mul, power(up, fall), power(down, rise));
        fmpz_neg(weight, weight), fmpz_poly_fit_length(sums, m / cycle + 1);
        for (long j = 1, top = m - u; j <= m / cycle; j++, top -= u) {
            if (j <= u) {
                fmpz_bin_uiui(ways, top, j);
            } else {
                fmpz_mul(ways, ways, made<Integer>(fmpz_rfac_uiui, top - j + 1, cycle));
                fmpz_divexact(ways, ways, made<Integer>(fmpz_mul_ui, made<Integer>(fmpz_rfac_uiui, top + 1, u), j));
            }
            fmpz_mul(scale, scale, weight), fmpz_mul(sums->coeffs + j, ways, scale);
            _fmpz_poly_set_length(sums, j + 1);
        }
        return sums;
    }

    Poly inflated(const Poly& f) const { return made<Poly>(fmpz_poly_inflate, f, cycle); }

    Function unit_rise() const {
        Function g;
        fmpz_poly_set_coeff_fmpz(g.numerator, target, power(up, target));
        fmpz_poly_fit_length(g.denominator, target + 1), _fmpz_poly_set_length(g.denominator, target + 1);
        auto factor = made<Integer>(fmpz_one);
        for (long i = 0; i <= fall; fmpz_mul_si(factor, factor, i++ ? up : -down)) {
            auto sums = cycle_sums(target - i);
            for (long j = 0; j < sums->length; j++) fmpz_mul(g.denominator->coeffs + i + j * cycle, sums->coeffs + j, factor);
        }
        return _fmpz_poly_normalise(g.denominator), std::move(g);
    }

    // E_d = Σ (qx)^(d−1−i)·A_i over i < d, each coefficient from the one before.
    Poly descents(long depth) const {
        Poly sums;
        fmpz_poly_fit_length(sums, depth);
        auto sum = made<Integer>(fmpz_one), last = made<Integer>(fmpz_one);
        for (long k = 0; k < depth; k++) {
            long rest = depth - 1 - k, j = k / cycle;
            fmpz_poly_set_coeff_fmpz(sums, k, sum);
            fmpz_mul_ui(sum, sum, up + down), fmpz_submul_ui(sum, last, up);
            if ((k + 1) % cycle == 0) {
                fmpz_mul_si(last, last, -up * rest), fmpz_divexact_ui(last, last, j + 1), fmpz_add(sum, sum, last);
            } else if (rest > 0) {
                fmpz_mul_ui(last, last, down * rest), fmpz_divexact_ui(last, last, rest + j);
            }
        }
        return sums;
    }

    Function unit_fall() const {
        long depth = target - 1;
        auto previous = cycle_sums(depth);
        auto determinant = inflated(cycle_sums(target)) - inflated(previous) * linear(0, down);
        auto survival = inflated(made<Poly>(fmpz_poly_sqr, previous)) - determinant * descents(depth);
        fmpz_poly_shift_right(survival, survival, depth);
        fmpz_poly_scalar_divexact_fmpz(survival, survival, power(down, depth));
        return {determinant - survival * linear(1, -up - down), std::move(determinant)};
    }
};

// For any steps: count the paths modulo primes, and find their rule.
static Function by_counting(const Game& game) {
    long n = game.target, length = 0;
    auto values = lift_until_stable([&](nmod_t field) {
        Words current(n), next(n), counts{0};
        for (long pile = 0; pile < n; pile++) {
            for (size_t k = 0; k < game.steps.size(); k++) current[pile] += (pile + game.steps[k] >= n) * game.weights[k];
        }
        while ((long)counts.size() < 2 * n + 2) {
            counts.push_back(current[0]);
            std::fill(next.begin(), next.end(), 0);
            for (size_t k = 0; k < game.steps.size(); k++) {
                long step = game.steps[k], first = std::max(0L, -step);
                for (long pile = 0; pile < first; pile++) next[pile] = nmod_addmul(next[pile], current[0], game.weights[k], field);
                _nmod_vec_scalar_addmul_nmod(&next[first], &current[first + step], n - std::abs(step), game.weights[k], field);
            }
            current.swap(next);
        }
        Words image = shortest_rule(counts, field), numerator(length = image.size());
        _nmod_poly_mullow(numerator.data(), counts.data(), length, image.data(), length, length, field);
        image.insert(image.end(), numerator.begin(), numerator.end() - 1);
        return image;
    });
    Function g;
    for (long k = values.size() - 1; k >= 0; k--) fmpz_poly_set_coeff_fmpz(k < length ? g.denominator : g.numerator, k % length, values[k]);
    return g;
}

static Function solve(const Game& game) {
    if (game.steps.size() != 2) return by_counting(game);
    TwoStep forms{game.steps[0], -game.steps[1], game.weights[0], game.weights[1], game.target};
    Function g = forms.rise == 1 ? forms.unit_rise() : forms.unit_fall();
    return cancel(g), std::move(g);
}

// From z = x/`ratio` to x, in lowest terms.
static Function in_x(Function f, long ratio) {
    auto scale = made<Integer>(fmpz_one);
    for (long k = std::max(f.numerator->length, f.denominator->length) - 1; k >= 0; k--, fmpz_mul_ui(scale, scale, ratio)) {
        for (auto* part : {&f.numerator, &f.denominator}) {
            if (k < (*part)->length) fmpz_mul((*part)->coeffs + k, (*part)->coeffs + k, scale);
        }
    }
    auto common = made<Integer>(fmpz_poly_content, f.denominator);
    _fmpz_vec_content_chained(common, f.numerator->coeffs, f.numerator->length, common);
    for (auto* part : {&f.numerator, &f.denominator}) fmpz_poly_scalar_divexact_fmpz(*part, *part, common);
    return f;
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
    auto part = [](const Poly& f, long first) {
        Poly kept;
        for (long k = first; k < f->length; k += 2) fmpz_poly_set_coeff_fmpz(kept, k / 2, f->coeffs + k);
        return kept;
    };
    auto g = in_x(solve(game), game.total());
    auto p = half_plane(made<Poly>(fmpz_poly_shift_right, g.numerator, n), n), q = half_plane(g.denominator, n + 1);
    auto h = part(p * made<Poly>(fmpz_poly_compose, p, linear(0, -1)), 0), even = part(q, 0), odd = shifted(part(q, 1), 1);
    auto tie = n % 2 ? residue_sum(h, std::move(even), std::move(odd)) : residue_sum(h, Poly() - odd, std::move(even));
    return fmpq_add_si(tie, tie, 1), fmpq_div_2exp(tie, tie, 1), std::move(tie);
}

static Fraction unequal_odds(const Game& first, const Game& second) {
    auto ending = in_x(solve(first), first.total()), other = in_x(solve(second), second.total());
    long length = second.target + 1;
    auto h = ending.numerator * reversed(waiting(other, 1), length);
    return residue_sum(h, std::move(ending.denominator), reversed(other.denominator, length + 1));
}

void flint_games(const Case& input) {
    const auto& operation = input.operation;
    if (operation != "solo" && operation != "racefunction" && operation != "odds") return;
    Game game(input, 0);
    long total = game.total();
    if (operation == "solo") return timed([&] { return in_x(solve(game), total); });
    Game second(input, 2);
    if (operation == "odds") return timed([&] { return game == second ? equal_odds(game) : unequal_odds(game, second); });
    timed([&] {
        auto g = solve(game);
        return in_x(hadamard(g.numerator, g.denominator, waiting(g, total), g.denominator, true), total * total);
    });
}
