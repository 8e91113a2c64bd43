# The median cycles that the paper reports. Its code follows the drafts of FIPS 203 and 204.

source: >-
  Abdulrahman, Oberhansl, Pham, Philipoom, Schwabe, Stelzer and Zankl,
  "Towards ML-KEM & ML-DSA on OpenTitan", IACR ePrint 2024/1192, Tables 6 and 7

cycles:
  base:
    ML-KEM-512: {keygen: 324075, encaps: 352716, decaps: 399128}
    ML-KEM-768: {keygen: 563731, encaps: 611598, decaps: 671625}
    ML-KEM-1024: {keygen: 911648, encaps: 966529, decaps: 1044112}
    ML-DSA-44: {keygen: 1242455, sign: 2574222, verify: 1226370}
    ML-DSA-65: {keygen: 2190278, sign: 4490766, verify: 2107440}
    ML-DSA-87: {keygen: 3752708, sign: 6193418, verify: 3676261}
  kmac:
    ML-KEM-512: {keygen: 88918, encaps: 120212, decaps: 165718}
    ML-KEM-768: {keygen: 159774, encaps: 197884, decaps: 258545}
    ML-KEM-1024: {keygen: 249490, encaps: 294623, decaps: 370528}
    ML-DSA-44: {keygen: 270888, sign: 1115320, verify: 318783}
    ML-DSA-65: {keygen: 438154, sign: 1842696, verify: 493307}
    ML-DSA-87: {keygen: 691121, sign: 2358194, verify: 769517}
  ext:
    ML-KEM-512: {keygen: 36554, encaps: 46649, decaps: 58160}
    ML-KEM-768: {keygen: 69565, encaps: 82055, decaps: 97471}
    ML-KEM-1024: {keygen: 113689, encaps: 128339, decaps: 148439}
    ML-DSA-44: {keygen: 149867, sign: 410186, verify: 158226}
    ML-DSA-65: {keygen: 261000, sign: 697203, verify: 256327}
    ML-DSA-87: {keygen: 410599, sign: 913609, verify: 421498}
  extpp:
    ML-KEM-512: {keygen: 32330, encaps: 40567, decaps: 48930}
    ML-KEM-768: {keygen: 61909, encaps: 72009, decaps: 83129}
    ML-KEM-1024: {keygen: 101716, encaps: 113453, decaps: 128059}
    ML-DSA-44: {keygen: 130730, sign: 287122, verify: 131023}
    ML-DSA-65: {keygen: 233893, sign: 477322, verify: 215627}
    ML-DSA-87: {keygen: 365484, sign: 656032, verify: 361557}
