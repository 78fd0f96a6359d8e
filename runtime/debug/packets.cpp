#include "runtime/debug/packets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <numeric>
#include <utility>

namespace tensim::debug {
namespace {

uint8_t checksum_of(std::string_view text) {
    return static_cast<uint8_t>(std::accumulate(text.begin(), text.end(), 0));
}

}  // namespace

std::optional<Message> PacketReader::take(char byte) {
    if (byte == '$') {  // It is escaped everywhere else, so a packet that was cut short ends here.
        state_ = State::Body;
        body_.clear();
        checksum_.clear();
    } else if (state_ == State::Between) {
        if (byte == '\3' || byte == '-') {
            return Message{byte == '-' ? Message::Kind::Resend : Message::Kind::Interrupt};
        }
    } else if (state_ == State::Checksum) {
        checksum_ += byte;
        if (checksum_.size() == 2) {
            state_ = State::Between;
            const bool whole = body_.size() <= kMaxPacketBytes && number_of_hex(checksum_) == checksum_of(body_);
            return whole ? Message{Message::Kind::Packet, std::exchange(body_, {})} : Message{Message::Kind::Damaged};
        }
    } else if (byte == '#') {
        state_ = State::Checksum;
    } else if (body_.size() <= kMaxPacketBytes) {
        body_ += byte;
    }
    return std::nullopt;
}

std::string framed(std::string_view text) {
    std::string body;
    for (const char byte : text) {
        const bool special = byte == '$' || byte == '#' || byte == '}' || byte == '*';
        body += special ? std::string{'}', static_cast<char>(byte ^ 0x20)} : std::string(1, byte);
    }
    return fmt::format("${}#{:02x}", body, checksum_of(body));
}

std::string to_hex(std::span<const uint8_t> bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string to_hex(std::string_view text) {
    return to_hex({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

std::optional<std::vector<uint8_t>> bytes_of_hex(std::string_view hex) {
    std::vector<uint8_t> bytes;
    for (; !hex.empty(); hex.remove_prefix(2)) {
        const std::optional<uint32_t> byte = hex.size() >= 2 ? number_of_hex(hex.substr(0, 2)) : std::nullopt;
        if (!byte) {
            return std::nullopt;
        }
        bytes.push_back(static_cast<uint8_t>(*byte));
    }
    return bytes;
}

std::optional<uint32_t> number_of_hex(std::string_view hex) {
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(hex.data(), hex.data() + hex.size(), value, 16);
    return error == std::errc() && end == hex.data() + hex.size() ? std::optional(value) : std::nullopt;
}

}  // namespace tensim::debug
