// Matrices and chains on FLINT.
#include "common.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly_mat.h>

template <class T, void Init(T*, slong, slong), void Clear(T*)>
struct Table {
    mutable T value;
    Table(long rows, long columns) { Init(&value, rows, columns); }
    Table(Table&& other) : Table(0, 0) { std::swap(value, other.value); }
    ~Table() { Clear(&value); }
    operator T*() const { return &value; }
};

using Matrix = Table<fmpz_mat_struct, fmpz_mat_init, fmpz_mat_clear>;
using QMatrix = Table<fmpq_mat_struct, fmpq_mat_init, fmpq_mat_clear>;
using PolyMatrix = Table<fmpz_poly_mat_struct, fmpz_poly_mat_init, fmpz_poly_mat_clear>;

static void over_integers(const Case& input) {
    const auto& operation = input.operation;
    long size = input.lists[0].size();
    Matrix matrix(size, size), right(size, 1);
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < size; j++) fmpz_set(fmpz_mat_entry(matrix, i, j), &input.lists[i][j]);
        fmpz_set(fmpz_mat_entry(right, i, 0), &input.lists.back()[i]);
    }
    if (operation == "matrix.det") timed([&] { return made<Integer>(fmpz_mat_det, matrix); });
    if (operation == "matrix.charpoly") timed([&] { return made<Poly>(fmpz_mat_charpoly, matrix); });
    if (operation == "matrix.rank") timed([&]() -> Word { return fmpz_mat_rank(matrix); });
    if (operation == "matrix.kernel") timed([&]() -> Word { return fmpz_mat_nullspace(Matrix(size, size), matrix); });
    if (operation == "matrix.solve") {
        timed([&] {
            std::pair<Matrix, Integer> x(Matrix(size, 1), Integer());
            return fmpz_mat_solve(x.first, x.second, matrix, right), std::move(x);
        }, [&](auto& x) {
            return over(horner(size, [&](long k) { return digest(fmpz_mat_entry(x.first, k, 0)); }), digest(x.second));
        });
    }
    if (operation == "matrix.inverse") {
        QMatrix rational(size, size);
        fmpq_mat_set_fmpz_mat(rational, matrix);
        timed([&] {
            QMatrix inverse(size, size);
            return fmpq_mat_inv(inverse, rational), std::move(inverse);
        }, [&](auto& inverse) {
            return horner(size, [&](long i) { return horner(size, [&](long j) { return digest(fmpq_mat_entry(inverse, i, j)); }); });
        });
    }
}

static void over_polynomials(const Case& input) {
    long size = input.number(0);
    PolyMatrix matrix(size, size), right(size, 1);
    for (long k = 0; k < size * size + size; k++) {
        auto entry = k < size * size ? fmpz_poly_mat_entry(matrix, k / size, k % size) : fmpz_poly_mat_entry(right, k % size, 0);
        fmpz_poly_set(entry, input.polynomials[1 + k]);
    }
    if (input.operation == "polymatrix.det") return timed([&] { return made<Poly>(fmpz_poly_mat_det, matrix); });
    timed([&] {
        std::pair<PolyMatrix, Poly> x(PolyMatrix(size, 1), Poly());
        return fmpz_poly_mat_solve(x.first, x.second, matrix, right), std::move(x);
    }, [&](auto& x) {
        return over(horner(size, [&](long k) { return digest(fmpz_poly_mat_entry(x.first, k, 0)); }), digest(x.second));
    });
}

// The mean length, from a dense system whose rows are scaled by their total weights.
static void chain(const Case& input) {
    long states = input.lists.size();
    Matrix matrix(states, states), right(states, 1);
    for (long state = 0; state < states; state++) {
        for (size_t place = 0; place < input.lists[state].size(); place += 2) {
            long next = input.number(state, place), weight = input.number(state, place + 1);
            *fmpz_mat_entry(matrix, state, state) += weight, *fmpz_mat_entry(right, state, 0) += weight;
            if (next < states) *fmpz_mat_entry(matrix, state, next) -= weight;
        }
    }
    timed([&] {
        QMatrix means(states, 1);
        fmpq_mat_solve_fmpz_mat(means, matrix, right);
        return made<Fraction>(fmpq_set, fmpq_mat_entry(means, 0, 0));
    });
}

void flint_matrices(const Case& input) {
    if (input.operation.starts_with("matrix.")) over_integers(input);
    if (input.operation.starts_with("polymatrix.")) over_polynomials(input);
    if (input.operation == "chain") chain(input);
}
