// The table behind "Show the maths": the parts' values in binary, their classes in a misère quotient, or
// their partisan values.

const PARTISAN_OUTCOMES = {
  L: "The sum is positive: Left wins, whoever is to move.",
  R: "The sum is negative: Right wins, whoever is to move.",
  P: "The sum is 0: lost for the player to move.",
  N: "The sum is confused with 0: won for the player to move.",
};

// The entries that the table lists, from left to right. A piece that broke off with no move is left out.
function entriesToList(position) {
  return homesOf(position).flatMap((home) => {
    const inRow = entriesIn(home, position).toSorted((a, b) => a.offset - b.offset);
    return inRow.filter(({ part }) => (inRow.length === 1 ? !part.empty : hasMoves(part)));
  });
}

// There is a row for each part, and one for their total. `drawCells` gives the cells for a list of parts.
function drawTable(position, { conclusion, headings, totalName, drawCells }) {
  const drawLine = (name, parts) => html("tr", {}, html("th", { scope: "row" }, name), ...drawCells(parts));
  const headingCells = ["", ...headings].map((text) => html("th", { scope: "col" }, text));
  const entries = entriesToList(position);
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headingCells)),
    html("tbody", {}, ...entries.map((entry) => drawLine(partName(position, entry), [entry.part]))),
    html("tfoot", {}, drawLine(totalName, partsOf(position))),
  );
  return html("div", {}, table, html("div", { class: "nt-conclusion" }, conclusion));
}

function outcomeText(tables, parts) {
  return tables.isLost(parts) ? "lost for the player to move" : "won for the player to move";
}

function drawClasses(tables, position) {
  return drawTable(position, {
    conclusion: `In the misère quotient, this product is ${outcomeText(tables, partsOf(position))}.`,
    headings: ["class"],
    totalName: "product",
    drawCells: (parts) => [html("td", {}, tables.className(parts))],
  });
}

function conclusionFromValues(tables, parts) {
  if (isDraw(parts)) return "The value is infinite, and no move reaches 0: drawn.";
  const outcome = outcomeText(tables, parts);
  if (isInfinite(parts)) return "The value is infinite, and a move reaches 0: won for the player to move.";
  if (tables.misere) return `In misère play the columns do not decide: ${outcome}.`;
  if (nimSum(parts) === 0) return `Every column is even: ${outcome}.`;
  return `A column is odd: ${outcome}.`;
}

// The powers of two that the parts' values need, largest first.
function binaryColumns(parts) {
  const digits = Math.max(1, ...parts.map((part) => part.value.toString(2).length));
  const powers = range(digits).map((exponent) => 2 ** exponent);
  return powers.reverse();
}

function binaryDigit(parts, power) {
  if (isInfinite(parts)) return "–";
  return (nimSum(parts) & power) === 0 ? "0" : "1";
}

function drawValues(tables, position) {
  const allParts = partsOf(position);
  const powers = binaryColumns(allParts);
  const oddColumns = powers.filter((power) => binaryDigit(allParts, power) === "1");

  function drawCells(parts) {
    const cells = [html("td", {}, valueText(parts))];
    for (const power of powers) {
      const className = oddColumns.includes(power) ? "nt-bit nt-odd" : "nt-bit";
      cells.push(html("td", { class: className }, binaryDigit(parts, power)));
    }
    return cells;
  }

  return drawTable(position, {
    conclusion: conclusionFromValues(tables, allParts),
    headings: ["value", ...powers.map((power) => `${power}s`)],
    totalName: "nim-sum",
    drawCells,
  });
}

function drawPartisanValues(tables, position) {
  const totalOf = (parts) => (parts.length === 1 ? tables.totals[parts[0].value] : tables.total(parts));

  function drawCells(parts) {
    const cells = [html("td", { class: "nt-value" }, totalOf(parts).text)];
    if (tables.isHot) cells.push(html("td", {}, parts.length === 1 ? parts[0].temperatureText : ""));
    return cells;
  }

  return drawTable(position, {
    conclusion: PARTISAN_OUTCOMES[tables.total(partsOf(position)).outcome],
    headings: tables.isHot ? ["value", "temperature"] : ["value"],
    totalName: "sum",
    drawCells,
  });
}

function drawMaths({ tables, position }) {
  if (tables.partisan) return drawPartisanValues(tables, position);
  return tables.quotient ? drawClasses(tables, position) : drawValues(tables, position);
}
