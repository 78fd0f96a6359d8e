// `tensim doctor`.
#pragma once

namespace tensim {

// Says what is there, what is missing and how to get it. Returns the exit status, which is 0 if kernels can run.
int doctor_command();

}  // namespace tensim
