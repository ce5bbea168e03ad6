# Too slow: it shuffles the squares until they happen to be a tour.
import random

path = list(range(64))
while any(abs((a // 8 - b // 8) * (a % 8 - b % 8)) != 2 for a, b in zip(path, path[1:])):
    random.shuffle(path)
