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

TENSIM_API void time_stamp(const char* name, uint64_t data) {
    call("DeviceTimestampedData"_call, reinterpret_cast<uintptr_t>(name), static_cast<uint32_t>(data),
         static_cast<uint32_t>(data >> 32));
}

}  // namespace tensim

#define TENSIM_JOIN_EXPANDED(a, b) a##b
#define TENSIM_JOIN(a, b) TENSIM_JOIN_EXPANDED(a, b)
#ifdef PROFILE_KERNEL
#define DeviceRecordEvent(event_id) ::tensim::time_stamp("", static_cast<uint16_t>(event_id))
#define DeviceTimestampedData(name, data) ::tensim::time_stamp(name, (data))
#else
// As on a card with the profiler off.
#define DeviceRecordEvent(event_id) static_cast<void>(sizeof(event_id))
#define DeviceTimestampedData(name, data) static_cast<void>(sizeof(data))
#endif

#define DeviceZoneScopedSumN1 DeviceZoneScopedN
#define DeviceZoneScopedSumN2 DeviceZoneScopedN
#define DeviceZoneScopedN(name) const ::tensim::ScopedZone TENSIM_JOIN(tensim_zone_, __COUNTER__)(name)
