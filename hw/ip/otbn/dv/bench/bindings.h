#pragma once

#include <nanobind/nanobind.h>

namespace bench {

// Fills the Python module of a model. otbnsim/rtl/interface.py has its types.
void DefineModule(nanobind::module_& module);

}  // namespace bench
