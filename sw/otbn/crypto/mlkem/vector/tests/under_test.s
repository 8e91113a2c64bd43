under_test poly_load, poly_store, poly_add, poly_subtract, poly_is_reduced, compare
under_test ntt, inverse_ntt, inverse_ntt_of_scaled
under_test prepare_factor, prepare_scaled_factor, multiply_by_factor, multiply_ntts
under_test sample_ntt, sample_noise, sample_scaled_noise, add_noise
under_test encode_12, encode_12_and_hash, decode_12, decode_12_and_hash
under_test compress_u, compress_v, decompress_u_and_hash, decompress_v_and_hash
under_test add_message, extract_message
