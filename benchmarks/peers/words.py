"""Questions about words as a user would answer them without Lexmill, with every index made beforehand."""

from collections import defaultdict


class Wildcards:
    def __init__(self, words: list[str]) -> None:
        self._buckets = defaultdict(list)
        for word in words:
            for place in range(len(word)):
                self._buckets[f"{word[:place]}_{word[place + 1 :]}"].append(word)

    def neighbors(self, job: dict) -> dict:
        word, found = job["word"], []
        for place in range(len(word)):
            found += self._buckets.get(f"{word[:place]}_{word[place + 1 :]}", ())
        return {"word": word, "neighbors": [other for other in found if other != word]}


class JoinedWords:
    """`str.find` in one long text is several times faster than a regular expression, or a test of each word."""

    def __init__(self, words: list[str]) -> None:
        self._text = "\n" + "\n".join(words) + "\n"
        self._front, self._back = defaultdict(str), defaultdict(str)
        for word in words:
            self._front[word[1:]] += word[0]
            self._back[word[:-1]] += word[-1]

    def search(self, job: dict) -> dict:
        text, part, end, count, words = self._text, job["contains"], 0, 0, []
        while (at := text.find(part, end)) >= 0:
            end, count = text.find("\n", at), count + 1
            if count <= job["limit"]:
                word = text[text.rfind("\n", 0, at) + 1 : end]
                words.append(
                    {"word": word, "front_hooks": self._front.get(word, ""), "back_hooks": self._back.get(word, "")}
                )
        return {"count": count, "words": words}
