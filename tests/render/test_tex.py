import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashquiz.render.latex import to_latex
from flashquiz.render.tex import TexError, parse, tex_fault
from flashquiz.render.typst_maths import to_typst_maths


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac12 + x^2_i + f''(x) + x'^2 + {}^{14}C",
        r"\left\{ x \middle| x \gt 0 \right. \bigl( a \Bigr]",
        r"\sum\limits_{i=1}^n \operatorname*{arg\,max}_\theta \mathbb R \Bbb{N}",
        r"\begin{align*} a &= b \\[2pt] &= c \tag{1} \end{align*}",
        r"\begin{array}{c|c} 1 & 2 \\ \hline 3 & 4 \end{array}",
        r"\begin{cases} 1 & \text{if $x > 0$} \\ 0 & \text{50% of a_b, #1} \end{cases}",
        r"{n \choose k} {a \over b} {\rm d}x \sqrt[3]{x} \color{red} x \hspace{1em} \kern3pt",
        r"a \\ b",
        r"50\% \$5 \#A \& [0, 1) α ≤ β",
        r"\ce{H2O} \ce{A <=>> B}",
        r"\begin{CD} A @>f>> B \end{CD}",
        r"\root 3 \of x",
    ],
)
def test_maths_that_anki_sets_has_no_fault(tex):
    assert tex_fault(tex) is None


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\frac{a}{b", "{ is never closed"),
        (r"a}", "} has no {"),
        (r"\frac{a}", r"\frac lacks an argument"),
        (r"x^", "^ lacks an argument"),
        (r"x^2^3", "double superscript"),
        (r"x^2'", "double superscript"),
        (r"x_a^b_c", "double subscript"),
        (r"\left( x", r"\left has no \right"),
        (r"x \right)", r"\right has no \left"),
        (r"\left x \right)", r"\left needs a bracket"),
        (r"\begin{matrix} a \end{pmatrix}", r"has no \end{matrix}"),
        (r"\begin{document}", "not a known environment"),
        (r"50% of x", r"\%"),
        (r"#A", r"\#"),
        (r"a & b", r"\&"),
        (r"a $ b", r"\$"),
        ("a \\", "backslash"),
        (r"a \over b \over c", "ambiguous"),
        (r"\alhpa", r"\alhpa is not a known command"),
        (r"\input{x}", r"\input is not a known command"),
        (r"^^5cinput{x}", "^ lacks an argument"),
        ("{" * 5000, "nested"),
        (r"\text{$" * 200 + "x" + "$}" * 200, "nested|never closed"),
    ],
)
def test_a_fault_is_named(tex, reason):
    assert any(part in tex_fault(tex) for part in reason.split("|"))


def test_what_only_anki_sets_is_refused_for_paper():
    with pytest.raises(TexError, match=r"\\enclose works in Anki but not on paper"):
        parse(r"\enclose{circle}{x}")


@pytest.mark.parametrize(
    ("tex", "latex"),
    [
        (r"P(w \mid h)", r"P(w\mid h)"),
        (r"a \lt b", "a < b"),
        (r"{a \over b}", r"\frac{a}{b}"),
        (r"\color{red} x", "x"),
        (r"\{ α \}", r"\lbrace\alpha\rbrace"),
        (r"\begin{align} a &= b \\ \end{align}", r"\begin{aligned} a & = b \end{aligned}"),
        (r"\text{\input{x}}", r"{\backslash\text{input}\lbrace\text{x}\rbrace}"),
        (r"\text{^^5c}", r"{\hat{\ }\hat{\ }\text{5c}}"),
    ],
)
def test_latex_is_written_from_the_tree(tex, latex):
    assert to_latex(tex) == latex


PIECES = [
    *"{}^_'&$#%[]()|a1 \\\"`",
    r"\frac",
    r"\left",
    r"\right",
    r"\text",
    r"\\",
    r"\sqrt",
    r"\rm",
    r"\over",
]
PIECES += [r"\begin{cases}", r"\end{cases}", r"\big", r"\not", r"\input", r"\mbox", r"\color", r"\middle"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_whatever_has_no_fault_is_written_as_sound_latex(tex):
    if tex_fault(tex) is None:
        latex = to_latex(tex)
        assert r"\input" not in latex
        assert "^^" not in latex
        assert latex.count("{") == latex.count("}")
        assert to_typst_maths(tex)


@pytest.mark.parametrize("quantity", ["5-10 mL", "1 000 kJ", "1.2*10^3 J"])
def test_a_second_number_in_a_quantity_is_not_taken_for_a_power(quantity):
    assert tex_fault(rf"\pu{{{quantity}}}") is None
    with pytest.raises(TexError, match="works in Anki"):
        parse(rf"\pu{{{quantity}}}")
