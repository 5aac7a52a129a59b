// Guesses, far terms and Hadamard products on FLINT, by the algorithms that we use.
#include "common.h"

#include <flint/nmod_mat.h>

nmod_t transform_prime(size_t index) {
    static vector<nmod_t> fields;
    const Word step = 1 << 22;
    for (Word n = fields.empty() ? (1UL << 50) + 1 : fields.back().n; fields.size() <= index;) {
        if (n_is_prime(n -= step)) fields.push_back(field_of(n));
    }
    return fields[index];
}

// The integers of least magnitude that have the images modulo the first primes.
static vector<Integer> remainders(const vector<Words>& images) {
    Words primes(images.size()), column(images.size());
    for (size_t i = 0; i < images.size(); i++) primes[i] = transform_prime(i).n;
    vector<Integer> values(images[0].size());
    if (images.size() == 1) {
        for (size_t k = 0; k < values.size(); k++) fmpz_set_ui_smod(values[k], images[0][k], primes[0]);
        return values;
    }
    fmpz_comb_t comb;
    fmpz_comb_temp_t scratch;
    fmpz_comb_init(comb, primes.data(), primes.size()), fmpz_comb_temp_init(scratch, comb);
    for (size_t k = 0; k < values.size(); k++) {
        for (size_t i = 0; i < images.size(); i++) column[i] = images[i][k];
        fmpz_multi_CRT_ui(values[k], column.data(), comb, scratch, 1);
    }
    fmpz_comb_temp_clear(scratch), fmpz_comb_clear(comb);
    return values;
}

vector<Integer> lift_until_stable(std::function<Words(nmod_t)> image) {
    vector<Words> images;
    Integer probe, modulus = made<Integer>(fmpz_one);
    for (int stable = 0; stable < 2;) {
        nmod_t field = transform_prime(images.size());
        Word sum = 0, k = 0;
        for (Word residue : images.emplace_back(image(field))) {
            k++, sum = nmod_addmul(sum, residue, 1 + k * k * 2654435761UL % 1000003, field);
        }
        auto next = made<Integer>(fmpz_CRT_ui, probe, modulus, sum, field.n, 1);
        fmpz_mul_ui(modulus, modulus, field.n);
        stable = fmpz_equal(next, probe) ? stable + 1 : 0;
        probe = std::move(next);
    }
    return remainders(images);
}

// Reads the values as fractions, and leaves their numerators over one denominator.
static bool clear_fractions(vector<Integer>& values, const Integer& modulus) {
    Integer common = made<Integer>(fmpz_one), numerator, missing;
    for (size_t k = 0; k < values.size(); k++) {
        Integer& value = values[k];
        if (!fmpz_is_one(common)) fmpz_mul(value, value, common), fmpz_smod(value, value, modulus);
        if (fmpz_bits(value) + 16 <= fmpz_bits(modulus)) continue;
        fmpz_mod(value, value, modulus);
        if (!_fmpq_reconstruct_fmpz(numerator, missing, value, modulus)) return false;
        if (fmpz_bits(numerator) + fmpz_bits(missing) + 16 >= fmpz_bits(modulus)) return false;
        fmpz_mul(common, common, missing), fmpz_swap(value, numerator);
        for (size_t earlier = 0; earlier < k; earlier++) fmpz_mul(values[earlier], values[earlier], missing);
    }
    return true;
}

// Doubles the primes until `check` accepts the fractions that they give.
template <class Image, class Check>
static Poly lift_until_checked(Image image, Check check) {
    vector<Words> images;
    auto modulus = made<Integer>(fmpz_one);
    for (size_t wanted = 1;; wanted *= 2) {
        while (images.size() < wanted) {
            nmod_t field = transform_prime(images.size());
            images.push_back(image(field)), fmpz_mul_ui(modulus, modulus, field.n);
        }
        auto values = remainders(images);
        if (!clear_fractions(values, modulus)) continue;
        Poly rule;
        fmpz_poly_fit_length(rule, values.size());
        for (long k = values.size() - 1; k >= 0; k--) fmpz_poly_set_coeff_fmpz(rule, k, values[k]);
        if (check(rule)) return rule;
    }
}

// The shortest rule 1, -c_1, ..., -c_l of some residues.
static Words shortest_rule(const Words& terms, nmod_t field) {
    nmod_berlekamp_massey_t search;
    nmod_berlekamp_massey_init(search, field.n);
    nmod_berlekamp_massey_add_points(search, terms.data(), terms.size());
    nmod_berlekamp_massey_reduce(search);
    auto found = nmod_berlekamp_massey_V_poly(search);
    Words rule(std::make_reverse_iterator(found->coeffs + found->length), std::make_reverse_iterator(found->coeffs));
    _nmod_vec_scalar_mul_nmod(rule.data(), rule.data(), rule.size(), n_invmod(rule[0], field.n), field);
    nmod_berlekamp_massey_clear(search);
    return rule;
}

static Words reduced(const fmpz* values, long count, nmod_t field) {
    Words residues(count);
    return _fmpz_vec_get_nmod_vec(residues.data(), values, count, field), residues;
}

static Function guess(const Poly& terms, long count) {
    Function found;
    auto image = [&](nmod_t field) { return shortest_rule(reduced(terms->coeffs, terms->length, field), field); };
    found.denominator = lift_until_checked(image, [&](const Poly& rule) {
        fmpz_poly_mullow(found.numerator, rule, terms, count);
        return found.numerator->length < rule->length;
    });
    return found;
}

// Term k is multiplied by c^k where a small c serves, and otherwise by the common denominator.
static Function guess_from_fractions(const vector<fmpz>& numerators, const vector<fmpz>& denominators) {
    long count = numerators.size();
    auto common = made<Integer>(fmpz_one), power = made<Integer>(fmpz_one);
    for (long k = count - 1; k >= 0; k--) {
        if (!fmpz_divisible(common, &denominators[k])) fmpz_lcm(common, common, &denominators[k]);
    }
    Integer ratio;
    fmpz_root(ratio, common, count - 1);
    for (int attempt = 0; attempt < 2; attempt++, fmpz_add_ui(ratio, ratio, 1)) {
        Poly terms;
        fmpz_poly_fit_length(terms, count), fmpz_one(power);
        long k = 0;
        for (; k < count && fmpz_divides(terms->coeffs + k, power, &denominators[k]); k++) {
            fmpz_mul(terms->coeffs + k, terms->coeffs + k, &numerators[k]), fmpz_mul(power, power, ratio);
        }
        _fmpz_poly_set_length(terms, k);
        if (k < count) continue;
        Function found = guess(terms, count);
        fmpz_one(power);
        for (k = found.denominator->length - 1; k >= 0; k--, fmpz_mul(power, power, ratio)) {
            for (auto* f : {&found.numerator, &found.denominator}) {
                if (k < (*f)->length) fmpz_mul((*f)->coeffs + k, (*f)->coeffs + k, power);
            }
        }
        return found;
    }
    Poly terms;
    for (long k = count - 1; k >= 0; k--) {
        fmpz_divexact(power, common, &denominators[k]), fmpz_mul(power, power, &numerators[k]);
        fmpz_poly_set_coeff_fmpz(terms, k, power);
    }
    Function found = guess(terms, count);
    fmpz_poly_scalar_mul_fmpz(found.denominator, found.denominator, common);
    return found;
}

// The peer is told the shape. Entry i·width + j of the rule is that of n^j·a(n − i).
static void guess_holonomic(const vector<fmpz>& terms, long order, long width) {
    long count = terms.size(), unknowns = (order + 1) * width, rows = std::min(count - order, unknowns + 4);
    auto image = [&](nmod_t field) {
        auto residues = reduced(terms.data(), count, field);
        nmod_mat_t system, kernel;
        nmod_mat_init(system, rows, unknowns, field.n), nmod_mat_init(kernel, unknowns, unknowns, field.n);
        for (long n = order; n < order + rows; n++) {
            for (long lag = 0; lag <= order; lag++) {
                Word entry = residues[n - lag];
                for (long j = 0; j < width; j++, entry = nmod_mul(entry, n, field)) {
                    nmod_mat_entry(system, n - order, lag * width + j) = entry;
                }
            }
        }
        if (nmod_mat_nullspace(kernel, system) != 1) abort();
        Words rule(unknowns);
        for (long k = 0; k < unknowns; k++) rule[k] = nmod_mat_entry(kernel, k, 0);
        nmod_mat_clear(system), nmod_mat_clear(kernel);
        return rule;
    };
    auto value = [&](const Poly& rule, long lag, fmpz n) {
        return made<Integer>(_fmpz_poly_evaluate_fmpz, rule->coeffs + lag * width, width, &n);
    };
    auto check = [&](const Poly& rule) {
        Integer sum;
        for (long n = order; n < count && fmpz_is_zero(sum); n++) {
            for (long lag = 0; lag <= order; lag++) fmpz_addmul(sum, value(rule, lag, n), &terms[n - lag]);
        }
        return fmpz_is_zero(sum);
    };
    timed([&] { return lift_until_checked(image, check); },
          [&](auto& rule) { return over(digest(value(rule, 1, POINT)), digest(value(rule, 0, POINT))); });
}

// x^(n/2) modulo the characteristic polynomial, and then a quadratic form.
static Integer far_term(const Poly& numerator, const Poly& denominator, long index) {
    long order = denominator->length - 1, half = index / 2;
    auto characteristic = made<Poly>(fmpz_poly_reverse, denominator, order + 1), power = made<Poly>(fmpz_poly_one);
    auto terms = made<Poly>(fmpz_poly_div_series, numerator, denominator, 2 * order + 1);
    fmpz_poly_fit_length(terms, 2 * order + 1);
    for (int bit = FLINT_BIT_COUNT(half) - 1; bit >= 0; bit--) {
        fmpz_poly_sqr(power, power), fmpz_poly_shift_left(power, power, half >> bit & 1);
        fmpz_poly_rem_basecase(power, power, characteristic);
    }
    Integer sum, row;
    for (long i = 0; i < power->length; i++) {
        _fmpz_vec_dot(row, power->coeffs, terms->coeffs + i + index % 2, power->length);
        fmpz_addmul(sum, row, power->coeffs + i);
    }
    return sum;
}

static Word far_residue(const Case& input) {
    nmod_t field = field_of(input.number(3));
    long order = input.lists[0].size();
    ModPoly rule(input.polynomials[0], field), start(input.polynomials[1], field);
    ModPoly characteristic(field), inverse(field), power(field);
    nmod_poly_neg(rule, rule), nmod_poly_shift_left(rule, rule, 1), nmod_poly_set_coeff_ui(rule, 0, 1);
    nmod_poly_reverse(characteristic, rule, order + 1), nmod_poly_inv_series(inverse, rule, order + 1);
    nmod_poly_powmod_x_ui_preinv(power, input.number(2), characteristic, inverse);
    Word sum = 0;
    for (long k = 0; k < order; k++) sum = nmod_addmul(sum, power[k], start[k], field);
    return sum;
}

void cancel(Function& f) {
    auto common = made<Poly>(fmpz_poly_gcd, f.numerator, f.denominator);
    if (fmpz_poly_is_one(common)) return;
    fmpz_poly_div(f.numerator, f.numerator, common), fmpz_poly_div(f.denominator, f.denominator, common);
}

// Of a/b and c/d, by power sums modulo primes. If `symmetric`, b is d.
Function hadamard(const Poly& a, const Poly& b, const Poly& c, const Poly& d, bool symmetric) {
    long m = b->length - 1, n = d->length - 1, length = (symmetric ? m * (m + 1) / 2 : m * n) + 1;
    auto values = lift_until_stable([&](nmod_t field) {
        ModPoly left(b, field), right(d, field), r(field), s(field), t(field), u(field), denominator(field);
        nmod_poly_reverse(r, left, m + 1), nmod_poly_power_sums(s, r, symmetric ? 2 * length : length);
        if (!symmetric) nmod_poly_reverse(r, right, n + 1), nmod_poly_power_sums(t, r, length);
        for (long k = length - 1; k >= 0; k--) {
            Word sum = nmod_mul(s[k], symmetric ? s[k] : t[k], field);
            if (symmetric) sum = nmod_mul(nmod_add(sum, s[2 * k], field), (field.n + 1) / 2, field);
            nmod_poly_set_coeff_ui(u, k, sum);
        }
        nmod_poly_power_sums_to_poly(r, u), nmod_poly_reverse(denominator, r, length);
        nmod_poly_div_series(s, ModPoly(a, field), left, length);
        nmod_poly_div_series(t, ModPoly(c, field), right, length);
        for (long k = length - 1; k >= 0; k--) nmod_poly_set_coeff_ui(u, k, nmod_mul(s[k], t[k], field));
        nmod_poly_mullow(r, u, denominator, length);
        Words image(2 * length);
        for (long k = 0; k < length; k++) image[k] = r[k], image[length + k] = denominator[k];
        return image;
    });
    Function product;
    for (long k = length - 1; k >= 0; k--) {
        fmpz_poly_set_coeff_fmpz(product.numerator, k, values[k]);
        fmpz_poly_set_coeff_fmpz(product.denominator, k, values[length + k]);
    }
    return cancel(product), std::move(product);
}

void flint_sequences(const Case& input) {
    const auto& [operation, lists, f] = input;
    if (operation == "guess") {
        bool whole = std::all_of(lists[1].begin(), lists[1].end(), [](fmpz d) { return d == 1; });
        timed([&] { return whole ? guess(f[0], lists[0].size()) : guess_from_fractions(lists[0], lists[1]); });
    }
    if (operation == "guessmod") {
        nmod_t field = field_of(input.number(1));
        timed([&] { return shortest_rule(reduced(lists[0].data(), lists[0].size(), field), field); });
    }
    if (operation == "holonomic") guess_holonomic(lists[0], input.number(1), input.number(1, 1) + 1);
    if (operation == "term") timed([&] { return far_term(f[0], f[1], input.number(2)); });
    if (operation == "fibonacci") timed([&] { return made<Integer>(fmpz_fib_ui, input.number(2)); });
    if (operation == "termmod") timed([&] { return far_residue(input); });
    if (operation == "hadamard") timed([&] { return hadamard(f[0], f[1], f[2], f[3], false); });
}
