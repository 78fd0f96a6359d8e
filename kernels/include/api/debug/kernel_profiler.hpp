#pragma once

#include "tensim/call.h"

namespace tensim {

class ScopedZone {
public:
    TENSIM_API explicit ScopedZone(const char* name) { call_with_text("DeviceZoneScopedN"_call, name); }
    ScopedZone(const ScopedZone&) = delete;
    ScopedZone& operator=(const ScopedZone&) = delete;
    TENSIM_API ~ScopedZone() { call("the end of a zone"_call); }
};

}  // namespace tensim

#define TENSIM_JOIN_EXPANDED(a, b) a##b
#define TENSIM_JOIN(a, b) TENSIM_JOIN_EXPANDED(a, b)
// As on a card with the profiler off.
#define DeviceRecordEvent(event_id) static_cast<void>(sizeof(event_id))
#define DeviceTimestampedData(name, data) static_cast<void>(sizeof(data))

#define DeviceZoneScopedSumN1 DeviceZoneScopedN
#define DeviceZoneScopedSumN2 DeviceZoneScopedN
#define DeviceZoneScopedN(name) const ::tensim::ScopedZone TENSIM_JOIN(tensim_zone_, __COUNTER__)(name)
