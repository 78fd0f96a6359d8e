// The one function that the Python package calls. It is plain C, so one build serves every version of Python.
#include <fmt/format.h>

#include <map>
#include <memory>

#include "runtime/python/session.hpp"

namespace tensim::python {
namespace {

class Sessions {
public:
    Reply open(const JsonValue& request) {
        const auto session = std::make_shared<Session>(request);
        Reply facts = session->facts();
        const std::lock_guard lock(mutex_);
        facts["device"] = ++last_;
        open_.emplace(last_, session);
        return facts;
    }

    // A call on another thread keeps the device until it returns.
    void close(uint32_t handle) {
        const std::lock_guard lock(mutex_);
        open_.erase(handle);
    }

    std::shared_ptr<Session> find(uint32_t handle) {
        const std::lock_guard lock(mutex_);
        const auto found = open_.find(handle);
        return found != open_.end() ? found->second : nullptr;
    }

private:
    std::mutex mutex_;
    uint32_t last_ = 0;
    std::map<uint32_t, std::shared_ptr<Session>> open_;
};

Reply serve_device(const std::string& operation, const Request& request) {
    static Sessions sessions;
    if (operation == "open") {
        return sessions.open(request.json);
    }
    const uint32_t handle = request.json.at("device").number();
    const std::shared_ptr<Session> session = sessions.find(handle);
    if (operation == "close" || (!session && (operation == "free" || operation == "cancel"))) {
        sessions.close(handle);
        return Reply::object();
    }
    if (!session) {
        throw BadInput("", "the device is closed");
    }
    if (operation == "cancel") {
        session->cancel();
        return Reply::object();
    }
    const std::map<std::string_view, Reply (Session::*)(const Request&)> methods{
        {"allocate", &Session::allocate}, {"free", &Session::free}, {"write", &Session::write},
        {"read", &Session::read},         {"run", &Session::run},   {"explain", &Session::explain},
        {"operate", &Session::operate}};
    const std::lock_guard lock(session->mutex());
    return (*session.*methods.at(operation))(request);
}

Reply serve(const Request& request) {
    const std::string operation = request.json.at("operation").string();
    if (operation == "tilize" || operation == "untilize") {
        return operation == "tilize" ? tilize(request) : untilize(request);
    }
    if (operation == "check_options") {
        options_of(request.json);
        return Reply::object();
    }
    return serve_device(operation, request);
}

Reply answer(const char* text, std::span<uint8_t> source, std::span<uint8_t> target) {
    Diagnostic refusal;
    try {
        return serve({JsonValue::parse(text), source, target});
    } catch (const Error& error) {
        refusal = error.diagnostic();
    } catch (const BadInput& error) {
        refusal = {std::string(error.kind_name()), Severity::Error, error.what()};
    } catch (const JsonSyntaxError& error) {
        refusal = {std::string(kind::kBadInput), Severity::Error,
                   fmt::format("a string is not Unicode: {}", error.what())};
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        refusal = {std::string(kind::kEnvironment), Severity::Error, error.what()};
    }
    return {{"diagnostics", report_of({.diagnostics = {refusal}}).at("diagnostics")}};
}

}  // namespace
}  // namespace tensim::python

// Takes JSON and two arrays, and gives JSON that lasts until this thread's next call. Null means out of memory.
extern "C" __attribute__((visibility("default"))) const char* tensim_call(const char* request, uint8_t* source,
                                                                          size_t source_bytes, uint8_t* target,
                                                                          size_t target_bytes) noexcept {
    using tensim::python::Reply;
    thread_local std::string reply;
    try {
        reply = tensim::python::answer(request, {source, source_bytes}, {target, target_bytes})
                    .dump(-1, ' ', false, Reply::error_handler_t::replace);
        return reply.c_str();
    } catch (...) {
        return nullptr;
    }
}
