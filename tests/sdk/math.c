#include <criterion/criterion.h>
#include <math.h>
#include <tenon/math.h>

Test(math, sine_and_cosine_match_the_c_library) {
    double worst = 0;
    for (int i = -20000; i <= 20000; i++) {
        float angle = (float)i * 0.013F;
        worst = fmax(worst, fabs(tn_sin(angle) - sin((double)angle)));
        worst = fmax(worst, fabs(tn_cos(angle) - cos((double)angle)));
    }
    cr_assert_lt(worst, 1e-7);
}

Test(math, atan2_matches_the_c_library_in_every_quadrant) {
    double worst = 0;
    for (int y = -40; y <= 40; y++) {
        for (int x = -40; x <= 40; x++) {
            worst = fmax(worst, fabs(tn_atan2((float)y, (float)x) - atan2(y, x)));
        }
    }
    cr_assert_lt(worst, 3e-7);
}

Test(math, exp_and_pow_match_the_c_library) {
    double worst = 0;
    for (int i = 1; i <= 400; i++) {
        float x = (float)i * 0.05F;
        worst = fmax(worst, fabs(tn_exp(x - 10) / exp((double)(x - 10)) - 1));
        worst = fmax(worst, fabs(tn_pow(x, 2.5F) / pow(x, 2.5) - 1));
    }
    cr_assert_lt(worst, 2e-7);
    cr_assert_eq(tn_pow(-2, 3), -8);
    cr_assert(isnan(tn_pow(-2, 0.5F)));
}
