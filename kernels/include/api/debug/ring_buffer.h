// As on a card with the watcher off.
#pragma once

#define WATCHER_RING_BUFFER_PUSH(value)
