under_test ntt
