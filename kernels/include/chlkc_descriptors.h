// Kernels test for this header. Its tables are already in the generated header of the kernel's settings.
#pragma once
