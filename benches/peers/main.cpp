// Times a peer on one case. Usage: peers FLINT|NTL|PARI OPERATION FILE.
//
// It prints seconds and a digest for each method that the peer has, and nothing if it has none.
// With no arguments it names the FLINT that it runs on.
#include <dlfcn.h>

#include <fstream>
#include <sstream>

#include "common.h"

int main(int count, char** arguments) {
    if (count < 4) {
        bool active = dlsym(RTLD_DEFAULT, "sd_fft_ctx_init_prime");
        printf("FLINT %s, %s fft_small\n", flint_version, active ? "with" : "WITHOUT");
        return 0;
    }
    Case input{arguments[2], {}, {}};
    std::ifstream file(arguments[3]);
    for (string line, word; getline(file, line);) {
        auto& list = input.lists.emplace_back();
        for (std::istringstream words(line); words >> word;) {
            fmpz_set_str(&list.emplace_back(0), word.c_str(), 16);
        }
        auto& f = input.polynomials.emplace_back();
        for (long k = list.size() - 1; k >= 0; k--) fmpz_poly_set_coeff_fmpz(f, k, &list[k]);
    }
    // Some operations have one operand.
    input.polynomials.emplace_back();
    string peer = arguments[1];
    if (peer == "NTL") ntl(input);
    if (peer == "PARI") pari(input);
    if (peer != "FLINT") return 0;
    for (auto part : {flint_algebra, flint_matrices, flint_sequences, flint_games}) part(input);
}
