under_test ntt, ntt_of_secret, ntt_of_mask, inverse_ntt_for_t, inverse_ntt_for_w
under_test inverse_ntt_and_hash, multiply, multiply_add, multiply_pair, multiply_t0, multiply_t1
