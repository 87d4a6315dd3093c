// Prints what the package exports, a line for each thing that a program can depend on. See tests/surface/check.py.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const folder = fileURLToPath(new URL('..', import.meta.url));
const entries = { 'sunder-js': 'src/index.ts', 'sunder-js/three': 'src/three/index.ts' };

const config = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile).config;
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const format = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

function isOffered(declaration) {
  const isOurs = declaration.getSourceFile().fileName.startsWith(join(folder, 'src'));
  const isHidden = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  const isInternal = ts.getJSDocTags(declaration).some((tag) => tag.tagName.text === 'internal');
  return isOurs && !isHidden && !isInternal && !(declaration.name && ts.isPrivateIdentifier(declaration.name));
}

/** A union may gain alternatives, so each has a line of its own. */
function alternativesOf(type) {
  const isOpen = type.isUnion() && type.types.every((part) => part.isStringLiteral());
  return (isOpen ? type.types : [type]).map((part) => checker.typeToString(part, undefined, format));
}

function describeValue(name, type) {
  const signatures = type.getCallSignatures();
  if (signatures.length > 0) return signatures.map((each) => name + checker.signatureToString(each, undefined, format));
  return alternativesOf(type).map((text) => `${name}: ${text}`);
}

function describeMembers(scope, type) {
  return type.getProperties().filter((member) => member.declarations?.some(isOffered)).flatMap((member) => {
    const [declaration] = member.declarations;
    const name = `${scope}${declaration.name.getText()}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}`;
    const whole = checker.getTypeOfSymbol(member);
    const given = member.flags & ts.SymbolFlags.Optional ? whole.getNonNullableType() : whole;
    const isInline = given.symbol?.name === '__type' && !given.aliasSymbol && given.getCallSignatures().length === 0;
    return isInline ? describeMembers(`${name}.`, given) : describeValue(name, given);
  });
}

function describeClass(name, symbol) {
  const statics = checker.getTypeOfSymbol(symbol);
  const constructors = statics.getConstructSignatures().filter(({ declaration: own }) => own && isOffered(own));
  return [
    ...constructors.map((each) => `${name}.constructor${checker.signatureToString(each, undefined, format)}`),
    ...describeMembers(`${name}, static `, statics),
    ...describeMembers(`${name}.`, checker.getDeclaredTypeOfSymbol(symbol)),
  ];
}

function describe(name, symbol) {
  if (symbol.flags & ts.SymbolFlags.Class) return describeClass(name, symbol);
  if (symbol.flags & ts.SymbolFlags.Value) return describeValue(name, checker.getTypeOfSymbol(symbol));
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (symbol.flags & ts.SymbolFlags.Interface) return describeMembers(`${name}.`, type);
  const written = symbol.declarations[0].type;
  const parts = ts.isUnionTypeNode(written) ? written.types : [written];
  return parts.map((part) => `${name} = ${part.getText().replace(/\s+/g, ' ')}`);
}

for (const [entry, file] of Object.entries(entries)) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(folder, file)));
  for (const exported of checker.getExportsOfModule(module)) {
    console.log(describe(`${entry} ${exported.name}`, checker.getAliasedSymbol(exported)).join('\n'));
  }
}
