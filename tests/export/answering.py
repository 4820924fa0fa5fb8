"""Filling in the answer boxes of a card or of the page, as a student would."""

from flashquiz.question.answers import Choice, Grid, shape
from flashquiz.question.judging import judge

FILL = """(box, typed) => {
    const inputs = [...box.querySelectorAll("input, textarea")];
    const byName = name => inputs.find(input => input.ariaLabel === name);
    const [values, names] = typed;
    values.forEach((value, at) => {
        const input = names ? byName(names[at]) : inputs[at];
        input[typeof value === "boolean" ? "checked" : "value"] = value;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    });
}"""
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".flashquiz *")]
    .filter(part => part.tagName == "HTML" || getComputedStyle(part).overflowX == "auto")
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.tagName + part.innerText.slice(0, 80))"""


def fill(page, place, answer):
    """`place` counts the checkpoints. A wide matrix may be in two tables, so its cells are found by name."""
    names = None
    if isinstance(answer, Grid):
        values = [str(answer.number(value)) for value in answer.numbers()]
        names = [f"{row}, {column}" for row in answer.rows for column in answer.columns]
        names = names if len(set(names)) == len(values) else None
    elif isinstance(answer, Choice):
        values = [at in answer.value for at in range(len(answer.options))] + ([] if answer.value else [True])
    else:
        values = [answer.in_brief()]
    page.locator(".boxes fieldset").nth(place).evaluate(FILL, [values, names])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).dispatch_event("click")


def verdicts(page):
    return page.locator(".boxes .verdict").all_inner_texts()


def a_slip(question):
    """A mistake that can be typed in the boxes, as the answer that it spoils and its wrong value."""
    for mistake in question.mistakes:
        right, wrong = question.answers[mistake.part], question.slipped(mistake)
        if not isinstance(right, Grid) or shape(right.value) == shape(wrong.value):
            verdict = judge(question, mistake.part, right.read(wrong.in_brief()))
            if verdict.mistake:
                return right, wrong, verdict.mistake.say
    return None


def work_through(page, question):
    """Makes a slip, takes every hint, then gets each step and answer right. Returns whether it found a slip to make."""
    checkpoints = question.checkpoints
    if slip := a_slip(question):
        right, wrong, say = slip
        for answer in question.answers:
            fill(page, checkpoints.index(answer), wrong if answer is right else answer)
        press(page, "Check")
        assert " ".join(say.split()) in " ".join(verdicts(page)[checkpoints.index(right)].split())
    page.evaluate("""() => {
        const hint = [...document.querySelectorAll(".boxes button")].find(it => it.textContent == "Hint");
        while (!hint.hidden && !hint.disabled) hint.click();
    }""")
    if question.has_steps:
        press(page, "Find the step" if slip else "Step by step")
    for place, checkpoint in enumerate(checkpoints):
        fill(page, place, checkpoint)
    press(page, "Check")
    assert verdicts(page) == ["✓ Right."] * len(checkpoints), question.code
    assert page.evaluate(CUT_OFF) == [], question.code
    return bool(slip)
