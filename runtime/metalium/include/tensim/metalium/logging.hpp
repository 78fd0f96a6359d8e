// tt-metal's assertions and log lines.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

namespace tensim::metalium {

// Throws `std::runtime_error`.
[[noreturn]] void fail_at(const char* file, int line, const std::string& what, const std::string& message = {});

// Heeds TT_LOGGER_LEVEL.
void log_line(const char* level, const std::string& message);

inline std::string message_of() { return {}; }

template <typename... Args>
std::string message_of(fmt::format_string<Args...> format, Args&&... args) {
    return fmt::format(format, std::forward<Args>(args)...);
}

}  // namespace tensim::metalium

#define TT_THROW(...) \
    ::tensim::metalium::fail_at(__FILE__, __LINE__, "TT_THROW", ::tensim::metalium::message_of(__VA_ARGS__))

#define TT_FATAL(condition, ...)                                                      \
    do {                                                                              \
        if (!(condition)) {                                                           \
            ::tensim::metalium::fail_at(__FILE__, __LINE__, "TT_FATAL: " #condition,  \
                                        ::tensim::metalium::message_of(__VA_ARGS__)); \
        }                                                                             \
    } while (false)

// As in tt-metal, it checks only if DEBUG is defined.
#ifdef DEBUG
#define TT_ASSERT(...) TT_FATAL(__VA_ARGS__)
#else
#define TT_ASSERT(condition, ...) static_cast<void>(condition)
#endif

namespace tt {

enum LogType : uint8_t {
    LogAlways,
    LogTest,
    LogTimer,
    LogDevice,
    LogLLRuntime,
    LogVerif,
    LogOp,
    LogDispatch,
    LogMetal
};

#define TENSIM_LOG_LEVEL(level)                                                                 \
    template <typename... Args>                                                                 \
    void log_##level(LogType /*type*/, fmt::format_string<Args...> format, Args&&... args) {    \
        ::tensim::metalium::log_line(#level, fmt::format(format, std::forward<Args>(args)...)); \
    }
TENSIM_LOG_LEVEL(trace)
TENSIM_LOG_LEVEL(debug)
TENSIM_LOG_LEVEL(info)
TENSIM_LOG_LEVEL(warning)
TENSIM_LOG_LEVEL(error)
TENSIM_LOG_LEVEL(critical)
TENSIM_LOG_LEVEL(fatal)
#undef TENSIM_LOG_LEVEL

}  // namespace tt
