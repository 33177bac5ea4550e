"""Draws the ladder as SVG, for calibrate.py."""

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 680, 400, 60, 660, 20, 350
MEASURED, IMITATED, GRID = "#1f5fa8", "#c2571a", "#dddddd"


def chart(measured: dict[int, tuple[float, float]], imitated: dict[int, int]) -> str:
    lowest = min(0, int(min(rating - margin for rating, margin in measured.values()) // 500 * 500))
    highest = max(3000, int(max(rating + margin for rating, margin in measured.values()) // 500 * 500 + 500))

    def x(level: float) -> int:
        return round(LEFT + (level - 0.5) * (RIGHT - LEFT) / 19)

    def y(rating: float) -> int:
        return round(BOTTOM - (rating - lowest) * (BOTTOM - TOP) / (highest - lowest))

    def text(left: int, baseline: int, words: object, anchor: str = "middle", colour: str = "black") -> str:
        return f'<text x="{left}" y="{baseline}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>', text(x(10), HEIGHT - 10, "Skill Level")]
    for tick in range(lowest, highest + 1, 500):
        parts += [f'<path d="M{LEFT} {y(tick)}H{RIGHT}" stroke="{GRID}"/>', text(LEFT - 8, y(tick) + 4, tick, "end")]
    points = " ".join(f"{x(level)},{y(rating)}" for level, rating in imitated.items())
    parts.append(f'<polyline points="{points}" fill="none" stroke="{IMITATED}" stroke-width="2"/>')
    for level, (rating, margin) in measured.items():
        parts.append(f'<path d="M{x(level)} {y(rating - margin)}V{y(rating + margin)}" stroke="{MEASURED}"/>')
        parts += [
            f'<circle cx="{x(level)}" cy="{y(rating)}" r="4" fill="{MEASURED}"/>',
            text(x(level), BOTTOM + 20, level),
        ]
    parts.append(text(LEFT + 12, TOP + 18, "Lichess rapid rating imitated", "start", IMITATED))
    parts.append(text(LEFT + 12, TOP + 36, "Rating by its results, with 95% margins", "start", MEASURED))
    font = 'font-family="sans-serif" font-size="13"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {font}>'
    return "\n".join([opening, *parts, "</svg>\n"])
