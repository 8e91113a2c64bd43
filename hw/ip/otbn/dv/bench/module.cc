// Each model is a Python module of its own. NB_DOMAIN, which the build sets to the model's name,
// keeps apart the classes that they all define.

#include "hw/ip/otbn/dv/bench/bindings.h"

NB_MODULE(NB_DOMAIN, module) { bench::DefineModule(module); }
