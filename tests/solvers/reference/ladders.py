"""Slow, plain versions of the ladder solvers. They share no code with the real ones."""


def are_neighbors(one, other):
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def obstacle(words, start, end):
    if len(start) != len(end):
        return "different_lengths"
    if start not in words:
        return "start_not_a_word"
    return None if end in words else "end_not_a_word"


def shortest_ladders(words, start, end, avoid=()):
    """All of them, in alphabetical order."""
    if obstacle(words, start, end):
        return []
    unseen = (set(words) - set(avoid) | {end}) - {start}
    ladders = [[start]]
    while ladders and not any(ladder[-1] == end for ladder in ladders):
        ladders = [
            [*ladder, word] for ladder in ladders for word in unseen if are_neighbors(ladder[-1], word)
        ]
        unseen -= {ladder[-1] for ladder in ladders}
    return sorted(ladder for ladder in ladders if ladder[-1] == end)


def ladder_result(words, start, end, ladder):
    reason = None if ladder else obstacle(words, start, end) or "not_connected"
    steps = len(ladder) - 1 if ladder else None
    return {"start": start, "end": end, "ladder": ladder, "steps": steps, "reason": reason}
