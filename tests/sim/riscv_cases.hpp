// A case of every instruction. The words are from LLVM's assembler, and the results are worked from the ISA manual.
#pragma once

#include <cstdint>

namespace tensim::testing {

inline constexpr uint32_t kUntouched = 0xDEAD'BEEF;  // What a2 holds beforehand.
inline constexpr uint32_t kOld = 0x8483'8201;        // What the word at a0 holds beforehand.

struct RegisterCase {
    const char* text;
    uint32_t word;
    uint32_t a0;
    uint32_t a1;
    uint32_t a2_after;
};

inline constexpr RegisterCase kRegisterCases[] = {
    {"addi a2, a0, -3", 0xFFD50613, 5, 0, 2},
    {"addi a2, a0, 2047", 0x7FF50613, 0xFFFFFFFF, 0, 2046},
    {"slti a2, a0, -1", 0xFFF52613, 0x80000000, 0, 1},
    {"slti a2, a0, -1", 0xFFF52613, 0, 0, 0},
    {"sltiu a2, a0, -1", 0xFFF53613, 0x80000000, 0, 1},
    {"sltiu a2, a0, 5", 0x00553613, 5, 0, 0},
    {"xori a2, a0, -1", 0xFFF54613, 0x0F0F0F0F, 0, 0xF0F0F0F0},
    {"ori a2, a0, 0x0F0", 0x0F056613, 0x10000033, 0, 0x100000F3},
    {"andi a2, a0, -16", 0xFF057613, 0x1234567F, 0, 0x12345670},
    {"slli a2, a0, 31", 0x01F51613, 3, 0, 0x80000000},
    {"srli a2, a0, 4", 0x00455613, 0x80000000, 0, 0x08000000},
    {"srai a2, a0, 4", 0x40455613, 0x80000000, 0, 0xF8000000},
    {"lui a2, 0xFFB01", 0xFFB01637, 0, 0, 0xFFB01000},
    {"auipc a2, 2", 0x00002617, 0, 0, 0x10002000},
    {"add a2, a0, a1", 0x00B50633, 0xFFFFFFFF, 3, 2},
    {"sub a2, a0, a1", 0x40B50633, 2, 3, 0xFFFFFFFF},
    {"sll a2, a0, a1", 0x00B51633, 1, 33, 2},
    {"slt a2, a0, a1", 0x00B52633, 0xFFFFFFFF, 0, 1},
    {"slt zero, a0, a1", 0x00B52033, 0xFFFFFFFF, 0, kUntouched},
    {"sltu a2, a0, a1", 0x00B53633, 0xFFFFFFFF, 0, 0},
    {"xor a2, a0, a1", 0x00B54633, 0xFF00, 0x0FF0, 0xF0F0},
    {"srl a2, a0, a1", 0x00B55633, 0x80000000, 63, 1},
    {"sra a2, a0, a1", 0x40B55633, 0x80000000, 63, 0xFFFFFFFF},
    {"or a2, a0, a1", 0x00B56633, 0xFF00, 0x0FF0, 0xFFF0},
    {"and a2, a0, a1", 0x00B57633, 0xFF00, 0x0FF0, 0x0F00},
    {"mul a2, a0, a1", 0x02B50633, 0x10001, 0x10001, 0x20001},
    {"mulh a2, a0, a1", 0x02B51633, 0x80000000, 0x80000000, 0x40000000},
    {"mulh a2, a0, a1", 0x02B51633, 0xFFFFFFFF, 2, 0xFFFFFFFF},
    {"mulhsu a2, a0, a1", 0x02B52633, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF},
    {"mulhsu a2, a0, a1", 0x02B52633, 2, 0xFFFFFFFF, 1},
    {"mulhu a2, a0, a1", 0x02B53633, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE},
    {"div a2, a0, a1", 0x02B54633, 0xFFFFFFF9, 2, 0xFFFFFFFD},
    {"div a2, a0, a1", 0x02B54633, 7, 0, 0xFFFFFFFF},
    {"div a2, a0, a1", 0x02B54633, 0x80000000, 0xFFFFFFFF, 0x80000000},
    {"divu a2, a0, a1", 0x02B55633, 0xFFFFFFF9, 2, 0x7FFFFFFC},
    {"divu a2, a0, a1", 0x02B55633, 7, 0, 0xFFFFFFFF},
    {"rem a2, a0, a1", 0x02B56633, 0xFFFFFFF9, 2, 0xFFFFFFFF},
    {"rem a2, a0, a1", 0x02B56633, 7, 0, 7},
    {"rem a2, a0, a1", 0x02B56633, 0x80000000, 0xFFFFFFFF, 0},
    {"remu a2, a0, a1", 0x02B57633, 0xFFFFFFF9, 10, 9},
    {"remu a2, a0, a1", 0x02B57633, 7, 0, 7},
    {"sh1add a2, a0, a1", 0x20B52633, 0x80000003, 100, 106},
    {"sh2add a2, a0, a1", 0x20B54633, 3, 100, 112},
    {"sh3add a2, a0, a1", 0x20B56633, 3, 100, 124},
    {"andn a2, a0, a1", 0x40B57633, 0xFF00, 0x0FF0, 0xF000},
    {"orn a2, a0, a1", 0x40B56633, 0xFF00, 0x0FF0, 0xFFFFFF0F},
    {"xnor a2, a0, a1", 0x40B54633, 0xFF00, 0x0FF0, 0xFFFF0F0F},
    {"clz a2, a0", 0x60051613, 0x00010000, 0, 15},
    {"clz a2, a0", 0x60051613, 0, 0, 32},
    {"ctz a2, a0", 0x60151613, 0x00010000, 0, 16},
    {"ctz a2, a0", 0x60151613, 0, 0, 32},
    {"cpop a2, a0", 0x60251613, 0xF0F00001, 0, 9},
    {"max a2, a0, a1", 0x0AB56633, 0xFFFFFFFF, 1, 1},
    {"maxu a2, a0, a1", 0x0AB57633, 0xFFFFFFFF, 1, 0xFFFFFFFF},
    {"min a2, a0, a1", 0x0AB54633, 0xFFFFFFFF, 1, 0xFFFFFFFF},
    {"minu a2, a0, a1", 0x0AB55633, 0xFFFFFFFF, 1, 1},
    {"sext.b a2, a0", 0x60451613, 0x12345680, 0, 0xFFFFFF80},
    {"sext.h a2, a0", 0x60551613, 0x12348000, 0, 0xFFFF8000},
    {"zext.h a2, a0", 0x08054633, 0xFFFF8000, 0, 0x8000},
    {"rol a2, a0, a1", 0x60B51633, 0x80000001, 36, 0x18},
    {"ror a2, a0, a1", 0x60B55633, 0x80000001, 36, 0x18000000},
    {"rori a2, a0, 8", 0x60855613, 0x12345678, 0, 0x78123456},
    {"orc.b a2, a0", 0x28755613, 0x01008000, 0, 0xFF00FF00},
    {"rev8 a2, a0", 0x69855613, 0x12345678, 0, 0x78563412},
    {"addi zero, a0, 1", 0x00150013, 5, 0, kUntouched},
    {"fence", 0x0FF0000F, 0, 0, kUntouched},
};

struct MemoryCase {
    const char* text;
    uint32_t word;
    uint32_t a1;
    uint32_t a2_after;
    uint32_t memory_after;
};

inline constexpr MemoryCase kMemoryCases[] = {
    {"lb a2, 1(a0)", 0x00150603, 0, 0xFFFFFF82, kOld},
    {"lbu a2, 1(a0)", 0x00154603, 0, 0x82, kOld},
    {"lh a2, 2(a0)", 0x00251603, 0, 0xFFFF8483, kOld},
    {"lhu a2, 2(a0)", 0x00255603, 0, 0x8483, kOld},
    {"lw a2, 0(a0)", 0x00052603, 0, kOld, kOld},
    {"sb a1, 3(a0)", 0x00B501A3, 0x11223344, kUntouched, 0x44838201},
    {"sh a1, 2(a0)", 0x00B51123, 0x11223344, kUntouched, 0x33448201},
    {"sw a1, 0(a0)", 0x00B52023, 0x11223344, kUntouched, 0x11223344},
    {"amoswap.w a2, a1, (a0)", 0x08B5262F, 5, kOld, 5},
    {"amoadd.w.aqrl a2, a1, (a0)", 0x06B5262F, 0x80000005, kOld, 0x04838206},
    {"amoxor.w a2, a1, (a0)", 0x20B5262F, 0xFF, kOld, 0x848382FE},
    {"amoand.w a2, a1, (a0)", 0x60B5262F, 0xFF00, kOld, 0x8200},
    {"amoor.w a2, a1, (a0)", 0x40B5262F, 0xF0, kOld, 0x848382F1},
    {"amomin.w a2, a1, (a0)", 0x80B5262F, 5, kOld, kOld},
    {"amomax.w a2, a1, (a0)", 0xA0B5262F, 5, kOld, 5},
    {"amominu.w a2, a1, (a0)", 0xC0B5262F, 5, kOld, 5},
    {"amomaxu.w a2, a1, (a0)", 0xE0B5262F, 5, kOld, kOld},
};

struct BranchCase {
    const char* text;
    uint32_t word;
    uint32_t a0;
    uint32_t a1;
    bool taken;
};

inline constexpr BranchCase kBranchCases[] = {
    {"beq a0, a1, 8", 0x00B50463, 3, 3, true},           {"beq a0, a1, 8", 0x00B50463, 3, 4, false},
    {"bne a0, a1, 8", 0x00B51463, 3, 4, true},           {"bne a0, a1, 8", 0x00B51463, 3, 3, false},
    {"blt a0, a1, 8", 0x00B54463, 0xFFFFFFFF, 0, true},  {"blt a0, a1, 8", 0x00B54463, 3, 3, false},
    {"bge a0, a1, 8", 0x00B55463, 3, 3, true},           {"bge a0, a1, 8", 0x00B55463, 0xFFFFFFFF, 0, false},
    {"bltu a0, a1, 8", 0x00B56463, 0, 0xFFFFFFFF, true}, {"bltu a0, a1, 8", 0x00B56463, 3, 3, false},
    {"bgeu a0, a1, 8", 0x00B57463, 3, 3, true},          {"bgeu a0, a1, 8", 0x00B57463, 0, 0xFFFFFFFF, false},
};

}  // namespace tensim::testing
