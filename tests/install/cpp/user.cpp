#include <lightsout.h>

#include <iostream>
#include <memory>
#include <string>

int main() {
    const std::string text = "01010/10101/01110/10101/01010";
    std::unique_ptr<lo_reader, decltype(&lo_reader_free)> reader(
        lo_reader_from_text(text.data(), text.size(), nullptr, nullptr), lo_reader_free);
    const lo_entry *entry = nullptr;
    lo_answer answer{};
    if (!reader || !lo_read(reader.get(), &entry, nullptr) ||
        !lo_solve_by(LO_METHOD_AUTO, entry->puzzle, entry->board, nullptr, nullptr, &answer,
                     nullptr, nullptr))
        return 1;
    std::cout << answer.count << " presses\n";
    lo_answer_clear(&answer);
}
