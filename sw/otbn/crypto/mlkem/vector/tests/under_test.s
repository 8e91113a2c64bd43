under_test poly_load, poly_store, poly_add, poly_subtract, poly_is_reduced, compare
under_test ntt, inverse_ntt, inverse_ntt_of_scaled
under_test prepare_factor, prepare_scaled_factor, multiply_by_factor, multiply_ntts
under_test sample_ntt, add_noise_2, add_message, extract_message
under_test encode_12, encode_12_and_hash, decode_12, decode_12_and_hash
.irp eta, 2, 3
  under_test sample_noise_\eta, sample_scaled_noise_\eta
.endr
.irp d, 4, 5, 10, 11
  under_test compress_\d, decompress_and_hash_\d
.endr
