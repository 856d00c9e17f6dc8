"""A kernel that runs this file at its start notes, in each PNG that it draws, the size of the smallest text.

photograph_slides.py reads the note, which is in the picture's own pixels.
"""


def note_text_in_figures() -> None:
    from typing import Any

    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.text import Text

    draw, print_png = Text.draw, FigureCanvasAgg.print_png
    note: dict[str, str] = {}

    def draw_and_note(text: Text, renderer: Any) -> None:
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            pixels = renderer.points_to_pixels(text.get_fontsize())
            note["Smallest text"] = f"{min(pixels, float(note.get('Smallest text', 'inf'))):.2f}"

    def print_with_note(canvas: FigureCanvasAgg, file: Any, **_: Any) -> None:
        note.clear()
        print_png(canvas, file, metadata=note)  # it draws first, and then writes the metadata

    Text.draw = draw_and_note
    FigureCanvasAgg.print_png = print_with_note


note_text_in_figures()
del note_text_in_figures  # the lesson's names are its own
