# Writes OUTPUT, a C++ file whose FUNCTION gives FILES, which are relative to FOLDER.
# The literals carry their lengths, since counting them would pass the limit of a constant expression.
set(text "#include \"runtime/base/host_files.hpp\"\n\nnamespace tensim {\nnamespace {\n\nusing namespace std::string_view_literals;\n\nconstexpr EmbeddedFile kFiles[] = {\n")
foreach(name IN LISTS FILES)
    file(READ "${FOLDER}/${name}" contents)
    string(APPEND text "{\"${name}\", R\"tensim_file(${contents})tensim_file\"sv},\n")
endforeach()
string(APPEND text "};\n\n}\n\nstd::span<const EmbeddedFile> ${FUNCTION}() { return kFiles; }\n\n}\n")
file(WRITE "${OUTPUT}" "${text}")
