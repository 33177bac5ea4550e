//! How English moves are said, and how English spelling sounds.

use super::phrasebook::Phrasebook;

pub const PHRASEBOOK: Phrasebook = Phrasebook {
    movers: ["pawn", "knight", "bishop", "rook", "queen", "king"],
    victims: ["pawn", "knight", "bishop", "rook", "queen", "king"],
    files: ["a", "b", "c", "d", "e", "f", "g", "h"],
    from: "from",
    to: "to",
    takes: "takes|take|takes on|captures",
    promotes: "promote to|promotes to|equals",
    check: "check|checkmate",
    short_castling: "castle kingside|castles kingside|castle short|castles short|short castle|kingside castle",
    long_castling: "castle queenside|castles queenside|castle long|castles long|long castle|queenside castle",
    point: "point",
    numbers: "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
    letters: "ei bi si di i ef dʒi eitʃ ai dʒei kei el em en ou pi kju a es ti ju vi dəblju eks wai zi",
    transcribe,
};

/// Words that the rules would get wrong.
const IRREGULAR: &str = "to=tu two=tu do=du who=hu you=ju into=ɪntu onto=ontu one=wən won=wən the=ði this=ðɪs that=ðat \
    they=ðei then=ðen there=ðe be=bi he=hi she=ʃi we=wi me=mi of=əv and=ənd from=frəm bishop=bɪʃəp are=a have=hav \
    give=gɪv some=səm come=kəm been=bin done=dən kingside=kɪŋsaid queenside=kwinsaid promote=prəmout eye=ai key=ki \
    seven=sevən ninety=nainti nineteen=naintin checkmate=tʃekmeit put=put said=sed should=ʃəd";

/// Spellings and their sounds; the first that fits is used. `^` is the word's start and `$` its end. After `/` comes
/// what must follow: `V` a vowel, `C` no vowel, `F` a vowel that softens a c or a g, and `E` one consonant and a silent e.
const RULES: &str = "^kn=n ^wr=r ^ps=s eigh=ei igh=ai augh=o ough=o ould=ud tch=tʃ ch=tʃ sh=ʃ th=θ ph=f wh=w ck=k kh=k \
    qu=kw nk=ŋk ng=ŋ dg=dʒ stle=səl sel=səl tion=ʃən ture=tʃə our/C=o oor/C=o ore$=o oar=o war/C=wo or/C=o ar/C=a er/C=ə \
    ir/C=ə ur/C=ə alk=ok all=ol ee=i ea=i ie=i oo=u ew=u ue$=u oa=ou ow=ou ou=au oi=oi oy=oi ai=ei ay=ei ey$=i ei=ei \
    au=o aw=o a/E=ei e/E=i i/E=ai o/E=ou u/E=u y/E=ai le$=əl es$=s ed$=d e$= a$=ə i$=i o$=ou u$=u y$=i y/V=j y=ɪ c/F=s \
    g/F=dʒ c=k q=k j=dʒ x=ks i=ɪ u=ə é=ei h/C=";

fn transcribe(word: &str) -> String {
    let entries = |table: &'static str| table.split_whitespace().filter_map(|entry| entry.split_once('='));
    if let Some((_, sounds)) = entries(IRREGULAR).find(|(spelling, _)| *spelling == word) {
        return sounds.to_owned();
    }
    let marked = format!("^{word}$");
    let mut rest = marked.as_str();
    let mut sounds = String::new();
    while let Some(letter) = rest.chars().next() {
        let by_rule = entries(RULES).find_map(|(pattern, sound)| {
            let (spelling, context) = pattern.split_once('/').unwrap_or((pattern, ""));
            rest.strip_prefix(spelling).filter(|after| fits(context, after)).map(|_| (spelling.len(), sound))
        });
        let (length, sound) = by_rule.unwrap_or_else(|| (letter.len_utf8(), &rest[..letter.len_utf8()]));
        if !sounds.ends_with(sound) {
            sounds += sound;
        }
        rest = &rest[length..];
    }
    sounds
}

fn fits(context: &str, after: &str) -> bool {
    let is_vowel = |letter| "aeiouy".contains(letter);
    match context {
        "V" => after.starts_with(is_vowel),
        "C" => !after.starts_with(is_vowel),
        "F" => after.starts_with(['e', 'i', 'y']),
        "E" => after.strip_prefix(|letter| !is_vowel(letter)).is_some_and(|end| matches!(end, "e$" | "es$" | "ed$")),
        _ => true,
    }
}
