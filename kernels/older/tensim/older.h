// What every kernel of an older release has first. This folder lies over the current headers: each of its files
// includes its namesake, and adds the older spellings. It is used only for a kernel that needs it.
#pragma once

// Wins over the current function where both fit a call equally well.
#define TENSIM_PREFERRED __attribute__((enable_if(true, "")))

#define TENSIM_RENAMED(old, ...)         \
    template <typename... Args>          \
    TENSIM_REMOVED("`" #__VA_ARGS__ "`") \
    TENSIM_API void old(Args... args) {  \
        __VA_ARGS__(args...);            \
    }

#define TENSIM_UNSCOPED(Enum, name) TENSIM_REMOVED("`" #Enum "::" #name "`") constexpr Enum name = Enum::name;

// In 2025 a routine of two tiles first left its result in place of the first, and had its format in its name.
#define TENSIM_IN_PLACE(name)                          \
    TENSIM_REMOVED("`" #name "(idst0, idst1, idst0)`") \
    TENSIM_API void name(uint32_t idst0, uint32_t idst1) { name(idst0, idst1, idst0); }

#define TENSIM_TYPED(old, name, format)                                         \
    TENSIM_REMOVED("`" #name "<DataFormat::" #format ">(idst0, idst1, odst)`")  \
    TENSIM_API void old(uint32_t idst0, uint32_t idst1, uint32_t odst) {        \
        name<DataFormat::format>(idst0, idst1, odst);                           \
    }                                                                           \
    TENSIM_REMOVED("`" #name "<DataFormat::" #format ">(idst0, idst1, idst0)`") \
    TENSIM_API void old(uint32_t idst0, uint32_t idst1) { name<DataFormat::format>(idst0, idst1, idst0); }

#define TENSIM_WAS_INT32(name)                       \
    TENSIM_REMOVED("`" #name "<DataFormat::Int32>`") \
    TENSIM_API void name(uint32_t idst, uint32_t value) { name<DataFormat::Int32>(idst, value); }
