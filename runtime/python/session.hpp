// A device that Python has opened, and what can be asked of it. Requests and replies are JSON.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>

#include "runtime/launch/json_value.hpp"
#include "runtime/launch/run_case.hpp"

namespace tensim::python {

using Reply = nlohmann::ordered_json;

struct Request {
    JsonValue json;
    std::span<uint8_t> source;  // It is only read.
    std::span<uint8_t> target;
};

// Those of `tensim.configure`. Throws `BadInput`.
CaseOptions options_of(const JsonValue& request);

// A case of the JSON report, in which each diagnostic also has its `text`.
Reply report_of(const CaseResult& result);

// Throws `BadInput` if the id is not that of one of the device's tensors.
const Tensor& tensor_at(const JsonValue& id, const Device& device);

// Between a tensor's elements and its tiles. They need no device.
Reply tilize(const Request& request);
Reply untilize(const Request& request);

class Session {
public:
    explicit Session(const JsonValue& request);

    [[nodiscard]] Reply facts() const;

    // Any thread may call this, without the mutex.
    void cancel() { cancel_ = true; }

    // Hold it for the calls below.
    std::mutex& mutex() { return mutex_; }

    Reply allocate(const Request& request);
    Reply free(const Request& request);

    // A tiled tensor moves as its stored pages, and a row-major one as its elements.
    Reply write(const Request& request);
    Reply read(const Request& request);

    Reply run(const Request& request);
    Reply explain(const Request& request);

    // One operation of the kernel library. The reply is that of its last launch, with the cycles of all.
    Reply operate(const Request& request);

private:
    [[nodiscard]] const Tensor& tensor_of(const Request& request) const;
    [[nodiscard]] Reply facts_about(const Tensor& tensor) const;
    Reply launch(const Program& program, const Request& request);

    std::mutex mutex_;
    std::atomic<bool> cancel_{false};
    Compiler compiler_;
    Device device_;
};

}  // namespace tensim::python
