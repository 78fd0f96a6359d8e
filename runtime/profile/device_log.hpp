// profile_log_device.csv, as tt-metal's device profiler writes it.
#pragma once

namespace tensim {

struct Recording;

// Whether TT_METAL_DEVICE_PROFILER asks for it.
bool device_log_is_on();

// The first program of a process starts the file afresh, and later ones follow it in time. A program that did not
// end is left out. Throws `BadInput` if the file cannot be written.
void add_to_device_log(const Recording& recording);

}  // namespace tensim
