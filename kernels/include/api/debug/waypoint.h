#pragma once

// A waypoint tells the watcher where a processor hangs. tensim gives the source line instead.
#define WAYPOINT(name) ((void)0)
