// What the peers share: the case, the timing rule and the digests of src/bin/case.rs.
#pragma once

#include <gmp.h>

#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <utility>
#include <vector>

using std::string;
using std::vector;
using Word = unsigned long;
using Words = vector<Word>;

const Word POINT = 12345, PRIME = 1000000007;

// A FLINT value that frees itself, so that each call makes a fresh result, as on the Rust side.
template <class T, void Init(T*), void Clear(T*)>
struct Owned {
    mutable T value;
    Owned() { Init(&value); }
    Owned(Owned&& other) noexcept : Owned() { std::swap(value, other.value); }
    Owned& operator=(Owned&& other) noexcept { return std::swap(value, other.value), *this; }
    ~Owned() { Clear(&value); }
    operator T*() const { return &value; }
    T* operator->() const { return &value; }
};

// FLINT's own are static, which would make a different type in each file.
inline void integer_init(fmpz* value) { fmpz_init(value); }
inline void integer_clear(fmpz* value) { fmpz_clear(value); }

using Integer = Owned<fmpz, integer_init, integer_clear>;
using Fraction = Owned<fmpq, fmpq_init, fmpq_clear>;
using Poly = Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear>;
using QPoly = Owned<fmpq_poly_struct, fmpq_poly_init, fmpq_poly_clear>;

struct Function {
    Poly numerator, denominator;
};

struct ModPoly {
    mutable nmod_poly_t value;
    explicit ModPoly(nmod_t field) { nmod_poly_init_preinv(value, field.n, field.ninv); }
    ModPoly(const Poly& f, nmod_t field) : ModPoly(field) { fmpz_poly_get_nmod_poly(value, f); }
    ModPoly(ModPoly&& other) : ModPoly(other->mod) { nmod_poly_swap(value, other.value); }
    ~ModPoly() { nmod_poly_clear(value); }
    operator nmod_poly_struct*() const { return value; }
    nmod_poly_struct* operator->() const { return value; }
    Word operator[](long power) const { return nmod_poly_get_coeff_ui(value, power); }
};

inline nmod_t field_of(Word modulus) {
    nmod_t field;
    return nmod_init(&field, modulus), field;
}

// The result of a FLINT function that writes to its first argument.
template <class T, class F, class... Arguments>
T made(F function, const Arguments&... arguments) {
    T result;
    return function(result, arguments...), std::move(result);
}

// The lines of a case, as lists and as polynomials.
struct Case {
    string operation;
    vector<vector<fmpz>> lists;
    vector<Poly> polynomials;
    long number(size_t line, size_t place = 0) const { return fmpz_get_si(&lists[line][place]); }
};

inline Word over(Word a, Word b) { return a % PRIME * n_invmod(b % PRIME, PRIME) % PRIME; }

template <class F>
Word horner(long length, F coefficient) {
    Word sum = 0;
    while (length--) sum = (sum * POINT + coefficient(length) % PRIME) % PRIME;
    return sum;
}

inline Word digest(Word word) { return word % PRIME; }
inline Word digest(const fmpz* value) { return fmpz_fdiv_ui(value, PRIME); }
inline Word digest(const fmpq* value) { return over(digest(&value->num), digest(&value->den)); }
inline Word digest(const fmpz_poly_struct* f) { return fmpz_poly_evaluate_mod(f, POINT, PRIME); }
inline Word digest(const Function& f) { return over(digest(f.numerator), digest(f.denominator)); }
inline Word digest(const ModPoly& f) { return horner(f->length, [&](long k) { return f[k]; }); }

inline Word digest(const fmpq_poly_struct* f) {
    return over(horner(f->length, [&](long k) { return digest(f->coeffs + k); }), digest(f->den));
}

template <class T>
Word digest(const vector<T>& list) {
    return horner(list.size(), [&](long k) { return digest(list[k]); });
}

template <class A, class B>
Word digest(const std::pair<A, B>& pair) {
    return (digest(pair.first) + digest(pair.second)) % PRIME;
}

// Prints the best time of a call, over batches of 2 ms or more, for 0.1 s, and the digest.
template <class Work, class Digest>
void timed(Work work, Digest digest_of) {
    double best = 1e300, spent = 0;
    for (long batch = 1;;) {
        auto start = std::chrono::steady_clock::now();
        for (long call = 1; call < batch; call++) work();
        auto result = work();
        std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        best = std::min(best, seconds.count() / batch), spent += seconds.count();
        if (spent > 0.1) {
            printf("%e %lu\n", best, digest_of(result) % PRIME), fflush(stdout);
            return;
        }
        if (seconds.count() < 0.002) batch *= 2;
    }
}

template <class Work>
void timed(Work work) {
    timed(work, [](const auto& result) { return digest(result); });
}

// Prime number `index` of those below 2^50 with roots of unity of order 2^22, as ours are.
nmod_t transform_prime(size_t index);

// The integers with these images. It stops when they look stable, which proves nothing.
vector<Integer> lift_until_stable(std::function<Words(nmod_t)> image);

Function hadamard(const Poly& a, const Poly& b, const Poly& c, const Poly& d, bool symmetric);
void cancel(Function& f);

// Each prints a line for every method that it has for the operation.
void flint_algebra(const Case&);
void flint_matrices(const Case&);
void flint_sequences(const Case&);
void flint_games(const Case&);
void ntl(const Case&);
void pari(const Case&);
