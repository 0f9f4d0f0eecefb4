import ts from 'typescript';

function namesIn(node, isWanted, names = new Set()) {
  if (ts.isIdentifier(node) && isWanted(node)) names.add(node.text);
  ts.forEachChild(node, (child) => void namesIn(child, isWanted, names));
  return names;
}

/**
 * esbuild turns a bundle's top-level constants into `var`, which V8 must load and check at every use. This makes
 * those from `src/` constant again, and the functions too. The parser gains about a tenth.
 */
export function keepConstants(bundle) {
  const file = ts.createSourceFile('bundle.js', bundle, ts.ScriptTarget.Latest, true);
  const assigned = namesIn(file, ts.isAssignmentTarget);
  const isConstant = ({ name, initializer }) =>
    initializer &&
    ts.isIdentifier(name) &&
    !assigned.has(name.text) &&
    // An enum's object is built from its own earlier value.
    !(ts.isCallExpression(initializer) && namesIn(initializer, () => true).has(name.text));

  const [hoisted, rest] = [[], []];
  let isOurs = false;
  for (const statement of file.statements) {
    const lead = bundle.slice(statement.pos, statement.getStart());
    const origin = lead.match(/^\/\/ \S+$/gm)?.at(-1);
    if (origin) isOurs = origin.startsWith('// src/');
    if (isOurs && ts.isFunctionDeclaration(statement)) {
      hoisted.push(`const ${statement.name.text} = ${statement.getText()};\n`);
      rest.push(lead);
    } else if (isOurs && ts.isVariableStatement(statement)) {
      const { declarations } = statement.declarationList;
      rest.push(
        lead,
        ...declarations.map((each) => `${isConstant(each) ? 'const' : 'var'} ${each.getText()};\n`),
      );
    } else {
      rest.push(statement.getFullText());
    }
  }
  return [...hoisted, ...rest, file.endOfFileToken.getFullText()].join('');
}
