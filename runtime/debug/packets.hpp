// The framing of GDB's remote protocol.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tensim::debug {

inline constexpr size_t kMaxPacketBytes = 0x4000;

struct Message {
    enum class Kind : uint8_t { Packet, Damaged, Interrupt, Resend };
    Kind kind = Kind::Packet;
    std::string text{};
};

class PacketReader {
public:
    // Returns a message if the byte ends one. Bytes between packets are skipped.
    std::optional<Message> take(char byte);

private:
    enum class State : uint8_t { Between, Body, Checksum };

    State state_ = State::Between;
    std::string body_;
    std::string checksum_;
};

std::string framed(std::string_view text);

std::string to_hex(std::span<const uint8_t> bytes);
std::string to_hex(std::string_view text);

// These are empty unless all of the text is understood.
std::optional<std::vector<uint8_t>> bytes_of_hex(std::string_view hex);
std::optional<uint32_t> number_of_hex(std::string_view hex);

}  // namespace tensim::debug
