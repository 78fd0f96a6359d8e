// ttnn defines INP_FLOAT32 for a float32 tensor, and some routines then use longer polynomials.
#pragma once

namespace tensim {

#ifdef INP_FLOAT32
constexpr bool kFloat32Input = true;
#else
constexpr bool kFloat32Input = false;
#endif

}  // namespace tensim
