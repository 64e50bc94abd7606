const BLANK = String.raw`[\s\x{a0}\x{feff}]`;

/** A pattern in any letter case, where `_` stands for a blank. */
const pattern = (...parts) => `(?i)${String.raw(...parts).replaceAll('_', BLANK)}`;
const scope = (name) => ({ name: `${name}.dungeon` });
const rule = (name, match) => ({ ...scope(name), match });

/**
 * The TextMate grammar. As in Barrow's parser, a line's kind follows from that line alone.
 * @param {{ kinds: string[], fields: string[], directions: string[] }} schema
 */
export function grammar({ kinds, fields, directions }) {
  const field = { 1: scope('support.type.property-name'), 2: scope('punctuation.separator') };
  const mark = scope('punctuation.definition.row');
  const text = scope('string.unquoted');

  const comments = [
    {
      ...rule('comment.line.number-sign', pattern`^_*#_*(barrow:_*allow\b.*)?.*`),
      captures: { 1: scope('keyword.other.directive') },
    },
  ];
  const keywords = [
    {
      match: pattern`^_*(define)_+(?:(${kinds.join('|')})|\S+)_*$`,
      captures: { 1: scope('keyword.control'), 2: scope('entity.name.type') },
    },
    { match: pattern`^_*(end)_*$`, captures: { 1: scope('keyword.control') } },
  ];
  const tiles = [
    rule('comment.other.wall', '[*.]+'),
    rule('keyword.other.landmark', '[@<>]'),
    rule('constant.character.tile', String.raw`\S`),
  ];
  const floor = {
    begin: pattern`^_*(floor)_*(:)`,
    beginCaptures: field,
    end: pattern`^(?!_*(?:[|#]|$))`,
    patterns: [
      ...comments,
      { match: pattern`^_*(\|)(.*)`, captures: { 1: mark, 2: { patterns: tiles } } },
    ],
  };
  const texts = [
    { match: pattern`^_*(\|)(.*)`, captures: { 1: mark, 2: text } },
    { match: pattern`^_*(description|intro|won|lost)_*(:)(.*)`, captures: { ...field, 3: text } },
  ];
  const otherFields = {
    match: pattern`^_*(${fields.join('|')})_*(:)_*(?:([-+]?\.?\d[\d.,]*)_*$|(none)_*$|.*)`,
    captures: { ...field, 3: scope('constant.numeric'), 4: scope('constant.language') },
  };
  const connections = [
    // Only in capitals, for a room's name may hold a direction. The server colours the others.
    rule('keyword.control.direction', pattern`(?<=_)(?-i:${directions.join('|')})(?=_)`),
    rule('keyword.control.both-ways', pattern`\(both_+ways\)(?=_*$)`),
  ];
  return {
    name: 'Dungeon',
    scopeName: 'source.dungeon',
    patterns: [...comments, ...keywords, floor, ...texts, otherFields, ...connections],
  };
}
