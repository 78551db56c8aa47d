"""A slow, plain version of the rack solver. It shares no code with the real one."""

from collections import Counter


def rack_words(words, letters, values):
    found = []
    for word in words:
        lacking = Counter(word) - Counter(letters)
        if lacking.total() <= letters.count("?"):
            score = sum(values[letter] for letter in (Counter(word) - lacking).elements())
            found.append({"word": word, "score": score, "blanks": "".join(sorted(lacking.elements()))})
    return sorted(found, key=lambda entry: (-entry["score"], entry["word"]))
