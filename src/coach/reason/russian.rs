//! Reasons in Russian. What was missed is told in the past tense, as annotators do: «белые выигрывали ладью».

use shakmaty::{Color, Role};

use super::cause::Cause;
use super::draw::Draw;
use super::material_win::Spoils;
use super::motif::Motif;
use super::pressure::{LineUp, Man};
use super::{Outcome, Prize, Reason, Stance, Standing, Wording};
use crate::coach::{Notation, capitalised};

pub struct Words<'a>(pub &'a dyn Notation);

impl Wording for Words<'_> {
    fn point(&self, reason: &Reason, stance: Stance) -> String {
        let line = self.0.line(&reason.start, &reason.line);
        let motif = reason.motif.map(|motif| self.motif(motif));
        let outcome = self.outcome(reason, stance);
        if let Outcome::Mate(_) = reason.outcome {
            let lead = match stance {
                Stance::Allowed if reason.was_threatened => {
                    format!("Угроза не отражена, и {} ставят", color(reason.side()))
                }
                Stance::Allowed => format!("Теперь {} ставят", color(reason.side())),
                Stance::Missed => format!("У {} был", of_color(reason.side())),
                Stance::Neutral => format!("{} ставят", capitalised(color(reason.side()))),
            };
            let link = if reason.tells_whole_mate() { ":" } else { ", начиная с" };
            let how = motif.map(|motif| format!(" {}.", capitalised(&motif))).unwrap_or_default();
            return format!("{lead} {outcome}{link} {line}.{how}");
        }
        let lead = match stance {
            Stance::Allowed if matches!(reason.outcome, Outcome::Shift { .. } | Outcome::Concession(_)) => {
                format!("Сильнейший ответ — {line}")
            }
            Stance::Allowed if reason.was_threatened => format!("Этот ход не отражает угрозу {line}"),
            Stance::Allowed => format!("Теперь следует {line}"),
            Stance::Missed if reason.is_concrete() => format!("Можно было сыграть {line}"),
            Stance::Missed => format!("Сильнее было {line}"),
            Stance::Neutral => line.clone(),
        } + &reason.threat.as_ref().map(|threat| self.threat(threat)).unwrap_or_default();
        match (reason.motif, motif) {
            _ if reason.line.is_empty() && stance == Stance::Missed => {
                format!("Вместо хода можно было потребовать ничью: {outcome}.")
            }
            _ if reason.line.is_empty() => format!("{}.", capitalised(&outcome)),
            (Some(Motif::Undefended(victim)), _) if stance == Stance::Allowed && reason.is_simple_capture() => {
                let victim_name = capitalised(&self.man(victim, Nominative));
                format!(
                    "{victim_name} остаётся без защиты, и соперник {} забирает: {line}.",
                    by_gender(victim.role, "его", "её")
                )
            }
            (_, Some(motif)) if reason.motif_says_all() => format!("{lead}: {motif}."),
            (_, Some(motif)) => format!("{lead}: {motif}. {}.", capitalised(&outcome)),
            (_, None) => match reason.outcome {
                Outcome::Blow => format!("{lead}."),
                Outcome::Parry(_) => format!("{lead}, {outcome}."),
                Outcome::Wins(_) if reason.threat.is_some() => format!("{lead}. {}.", capitalised(&outcome)),
                Outcome::Concession(_) => format!("{}. {lead}.", capitalised(&outcome)),
                Outcome::Shift { .. } => format!("{lead}. {}.", capitalised(&outcome)),
                _ => format!("{lead}: {outcome}."),
            },
        }
    }

    fn cause(&self, cause: Cause, side: Color) -> String {
        let who = |man| self.man(man, Nominative);
        let whom = |man| self.man(man, Accusative);
        let kind = |man: Man| role(man.role, Nominative);
        let square = |square| self.0.square(square);
        let gainer = color(side);
        let of_gainer = of_color(side);
        let of_enemy = of_color(!side);
        match cause {
            Cause::Falls(victim) => format!("{gainer} забирают {}", whom(victim)),
            Cause::TakesBack(victim) => format!("{gainer} в ответ забирают {}", whom(victim)),
            Cause::Wins(won) => format!("{gainer} выигрывают {}", spoils(Some(won))),
            Cause::Traps(victim) => self.motif(Motif::Trapped(victim)),
            Cause::DrawnPawnEnding => "фигуры размениваются, а пешечный эндшпиль — ничейный".to_owned(),
            Cause::GivesActive(active, passive) => format!(
                "{} отдают {} {} за {} {}",
                color(!side),
                by_gender(active, "активного", "активную"),
                role(active, Accusative),
                by_gender(passive.role, "пассивного", "пассивную"),
                whom(passive)
            ),
            Cause::MendsPawns(to) => format!("взятие на {} избавляет {of_gainer} от сдвоенных пешек", square(to)),
            Cause::TradeDevelops(piece) => {
                format!("размен лишь вводит в игру {} {of_gainer}", role(piece.role, Accusative))
            }
            Cause::StopsCastling(piece) => format!("{} не даёт королю {of_enemy} рокировать", who(piece)),
            Cause::LeavesGuard(guard, left) => {
                format!("{} больше не защищает поле {}", role(guard, Nominative), square(left))
            }
            Cause::Blocks(blocker, blocked) => {
                format!("{} на {} загораживает {}", kind(blocker), square(blocker.square), whom(blocked))
            }
            Cause::TakesRetreat(blocker, hemmed) => {
                format!(
                    "{} на {} отнимает поле отступления у {}",
                    kind(blocker),
                    square(blocker.square),
                    self.man(hemmed, Genitive)
                )
            }
            Cause::Queens(pawn) => format!("пешка на {} проходит в ферзи", square(pawn)),
            Cause::PawnHunt(queen, laggard) => {
                format!("ферзь уходит за пешкой на {}, а {} ещё не в игре", square(queen), who(laggard))
            }
            Cause::TiesDown(guard, ward) => format!("{} отходит назад, чтобы защитить {}", kind(guard), whom(ward)),
            Cause::NeglectsDevelopment(laggard) => format!("это потеря времени: {} ещё не в игре", who(laggard)),
            Cause::Loosens(pawn) => {
                format!("пешка на {} ослабляет королевский фланг и не помогает развитию", square(pawn))
            }
            Cause::FillsSquare(piece, filled) => {
                format!("пешка закрывает поле {}, нужное для {}", square(filled), role(piece, Genitive))
            }
            Cause::TradeSuits(Role::Rook) => format!("размен ладей ведёт к эндшпилю в пользу {of_gainer}"),
            Cause::TradeSuits(_) => format!("размен ведёт к эндшпилю в пользу {of_gainer}"),
            Cause::WeakBackRank(king) => {
                format!("слаба последняя горизонталь: у короля на {} нет форточки", square(king))
            }
            Cause::Heads(piece) => format!("{} направляется на {}", kind(piece), square(piece.square)),
            Cause::Blockades(blocker, pawn) => {
                format!("{} блокирует проходную пешку на {}", kind(blocker), square(pawn))
            }
            Cause::Sacrifice(king) => {
                format!("жертва вскрывает короля на {}, и атака продолжается с шахами", square(king))
            }
            Cause::PawnEnding => format!("фигуры размениваются, и пешечный эндшпиль — в пользу {of_gainer}"),
            Cause::Simplifies(Role::Queen) => {
                format!("размен ферзей — в пользу {of_gainer}, у которых больше материала")
            }
            Cause::Simplifies(_) => format!("размен фигур — в пользу {of_gainer}, у которых больше материала"),
            Cause::EndsAttack => format!("ферзи размениваются, и давление на короля {of_gainer} слабеет"),
            Cause::QueensOff => format!("размен ферзей — в пользу {of_gainer}"),
            Cause::BishopPair => format!("{gainer} получают преимущество двух слонов"),
            Cause::TradesActive(active) => {
                format!("разменивается {} {}", by_gender(active.role, "активный", "активная"), who(active))
            }
            Cause::KingHunt(king) => format!("король на {} попадает под шахи", square(king)),
            Cause::KingAttack(king, [first, second]) => {
                format!("{} и {} нацелены на короля на {}", who(first), who(second), square(king))
            }
            Cause::KingExposed(king) => format!("пешечное прикрытие короля на {} слабеет", square(king)),
            Cause::CastlingLost => format!("король {of_enemy} теряет рокировку"),
            Cause::KingInCentre(king) => format!("король на {} застревает в центре", square(king)),
            Cause::Castles => "король уходит из центра".to_owned(),
            Cause::ActiveKing(goal) => format!("король {of_gainer} вступает в игру и идёт на {}", square(goal)),
            Cause::KingDrivenBack(to) => format!("король {of_enemy} отброшен на {}", square(to)),
            Cause::CutsOff(rook) => format!("{} отрезает короля {of_enemy} от пешек", who(rook)),
            Cause::Zugzwang => format!("у {of_enemy} кончились полезные ходы, и это цугцванг"),
            Cause::Opposition => format!("король {of_gainer} занимает оппозицию"),
            Cause::DoubleAttack([first, second]) => format!("под ударом сразу {} и {}", who(first), who(second)),
            Cause::Attack(attacker, target) => format!("{} нападает на {}", who(attacker), whom(target)),
            Cause::DrivesAway(attacker, target, None) => {
                format!("{} с темпом прогоняет {}", who(attacker), whom(target))
            }
            Cause::DrivesAway(attacker, target, Some(to)) => {
                let target_name = role(target.role, Accusative);
                format!("{} отбрасывает {target_name} с {} на {}", who(attacker), square(target.square), square(to))
            }
            Cause::Pins(pin) => self.motif(Motif::Pin(pin)),
            Cause::Besieges(target, [first, second]) => {
                format!("{} и {} давят на {}", who(first), who(second), whom(target))
            }
            Cause::Guards(ward) => format!("этот ход защищает {}", whom(ward)),
            Cause::Denies(denied, to) => {
                format!("этот ход отнимает у {} поле {}", self.man(denied, Genitive), square(to))
            }
            Cause::Develops(piece) => format!("{} выходит в игру", kind(piece)),
            Cause::AheadInDevelopment(laggard) => {
                format!("{gainer} впереди в развитии, а {} остаётся дома", who(laggard))
            }
            Cause::ShutIn(piece) => format!("{} остаётся вне игры", who(piece)),
            Cause::GoesBack(piece, to) => format!("{} возвращается на {}, лишь потеряв время", kind(piece), square(to)),
            Cause::EarlyQueen(queen) => {
                format!("ферзь рано вышел на {}, и его будут прогонять с темпом", square(queen))
            }
            Cause::OnRim(knight) => format!("конь на {} плохо стоит на краю доски", square(knight)),
            Cause::OpensLine(piece) => format!("открывается линия для {}", self.man(piece, Genitive)),
            Cause::Outpost(piece) => format!("{} занимает форпост, с которого его не прогнать пешкой", who(piece)),
            Cause::Post(piece) => format!("{} занимает сильное поле {}", kind(piece), square(piece.square)),
            Cause::Invades(piece) => format!("{} вторгается на {}", kind(piece), square(piece.square)),
            Cause::OpenFile(rook) => format!("ладья на {} занимает открытую вертикаль", square(rook)),
            Cause::NewPassedPawn(pawn) => format!("{gainer} получают проходную пешку на {}", square(pawn)),
            Cause::PassedPawn(pawn) => format!("проходная пешка доходит до {}", square(pawn)),
            Cause::Doubled([first, second]) => {
                format!("у {of_enemy} остаются сдвоенные пешки на {} и {}", square(first), square(second))
            }
            Cause::Isolated(pawn) => format!("у {of_enemy} остаётся изолированная пешка на {}", square(pawn)),
            Cause::Hole(guest) => format!(
                "поле {} больше не защитить пешкой, и туда придёт {} {of_gainer}",
                square(guest.square),
                kind(guest)
            ),
            Cause::Storm(king) => format!("пешка вскрывает позицию короля на {}", square(king)),
            Cause::Lever(pawn) => format!("это подрыв пешки на {}", square(pawn)),
            Cause::Space(pawn) => format!("пешка на {} захватывает пространство в центре", square(pawn)),
        }
    }

    fn hint(&self, prize: Prize) -> &'static str {
        match prize {
            Prize::Mate => "Этот ход упускает мат.",
            Prize::Material => "Этот ход упускает выигрыш материала.",
            Prize::Draw => "Этот ход упускает ничью.",
            Prize::Position => "Есть ход гораздо сильнее.",
        }
    }

    fn sequel(&self, moves: &str, cause: &str) -> String {
        format!("После {moves} {cause}.")
    }

    fn aside(&self, capture: &str, answer: &str, motif: Option<Motif>) -> String {
        let point = motif.map(|motif| format!(": {}", self.motif(motif))).unwrap_or_default();
        format!("На {capture} следует {answer}{point}.")
    }
}

#[derive(Clone, Copy)]
enum Case {
    Nominative,
    Genitive,
    Accusative,
}

use Case::{Accusative, Genitive, Nominative};

fn role(role: Role, case: Case) -> &'static str {
    let forms = match role {
        Role::Pawn => ["пешка", "пешки", "пешку"],
        Role::Knight => ["конь", "коня", "коня"],
        Role::Bishop => ["слон", "слона", "слона"],
        Role::Rook => ["ладья", "ладьи", "ладью"],
        Role::Queen => ["ферзь", "ферзя", "ферзя"],
        Role::King => ["король", "короля", "короля"],
    };
    forms[case as usize]
}

fn by_gender(role: Role, masculine: &'static str, feminine: &'static str) -> &'static str {
    if matches!(role, Role::Pawn | Role::Rook) { feminine } else { masculine }
}

fn color(side: Color) -> &'static str {
    side.fold_wb("белые", "чёрные")
}

fn of_color(side: Color) -> &'static str {
    side.fold_wb("белых", "чёрных")
}

fn counted(men: &[(Role, usize)]) -> String {
    let pairs = ["две пешки", "двух коней", "двух слонов", "две ладьи", "двух ферзей"];
    let name =
        |&(kind, count): &(Role, usize)| if count == 1 { role(kind, Accusative) } else { pairs[kind as usize - 1] };
    men.iter().map(name).collect::<Vec<_>>().join(" и ").replacen(" и ", ", ", men.len().saturating_sub(2))
}

fn spoils(spoils: Option<Spoils>) -> String {
    match spoils {
        None => "материал".to_owned(),
        Some(spoils) if spoils.is_the_exchange() => "качество".to_owned(),
        Some(spoils) if spoils.given().is_empty() => counted(&spoils.won()),
        Some(spoils) => format!("{} за {}", counted(&spoils.won()), counted(&spoils.given())),
    }
}

fn moves_word(count: usize) -> &'static str {
    match (count / 10 % 10, count % 10) {
        (1, _) | (_, 0 | 5..) => "ходов",
        (_, 1) => "ход",
        _ => "хода",
    }
}

/// `was` is «был » for the past tense, or empty for the present.
fn standing(standing: Standing, was: &str) -> String {
    match standing.leader() {
        None if was.is_empty() => "игра равна".to_owned(),
        None => "игра была равной".to_owned(),
        Some(leader) => format!("у {} {was}{} перевес", of_color(leader), size(standing)),
    }
}

/// The adjective for the size of an advantage.
fn size(standing: Standing) -> &'static str {
    match standing {
        Standing::Level | Standing::Slight(_) => "небольшой",
        Standing::Clear(_) => "явный",
        Standing::Won(_) => "решающий",
    }
}

impl Words<'_> {
    fn man(&self, man: Man, case: Case) -> String {
        match man.role {
            Role::King => role(man.role, case).to_owned(),
            _ => format!("{} на {}", role(man.role, case), self.0.square(man.square)),
        }
    }

    fn threat(&self, threat: &Reason) -> String {
        let point = match (&threat.outcome, threat.motif.filter(|_| threat.line.len() == 1)) {
            (Outcome::Mate(Some(1)), _) => String::new(),
            (Outcome::Mate(_), _) => " и мата".to_owned(),
            (_, Some(motif)) => format!(": {}", self.motif(motif)),
            (Outcome::Wins(won), None) => format!(", что выигрывает {}", spoils(*won)),
            (_, None) => " и превращения пешки".to_owned(),
        };
        format!(" с угрозой {}{point}", self.0.move_name(&threat.start, threat.line[0]))
    }

    fn motif(&self, motif: Motif) -> String {
        let who = |man| self.man(man, Nominative);
        let whom = |man| self.man(man, Accusative);
        let whose = |man| self.man(man, Genitive);
        let square = |square| self.0.square(square);
        let defended = |kind| by_gender(kind, "защищён", "защищена");
        match motif {
            Motif::Undefended(victim) => format!("{} не {}", who(victim), defended(victim.role)),
            Motif::Outnumbered(victim) => format!("{} {} недостаточно", who(victim), defended(victim.role)),
            Motif::Capture { attacker, victim } => format!("{} берёт {}", who(attacker), whom(victim)),
            Motif::EnPassant(victim) => format!("{} берётся на проходе", who(victim)),
            Motif::Poisoned { bait, victim, .. } => {
                let took = by_gender(victim.role, "взял", "взяла");
                let guarded = by_gender(bait, "защищённого", "защищённую");
                let which = by_gender(victim.role, "который", "которая");
                format!("гибнет {}, {which} только что {took} {guarded} {}", who(victim), role(bait, Accusative))
            }
            Motif::Fork { forker, targets: [first, second] } => {
                format!("вилка — {} нападает сразу на {} и {}", who(forker), whom(first), whom(second))
            }
            Motif::Pin(LineUp { attacker, front, behind }) => {
                let which = by_gender(front.role, "которым", "которой");
                format!("{} связывает {}, за {which} стоит {}", who(attacker), whom(front), who(behind))
            }
            Motif::PinnedDefender(pin, to) => {
                let pinned = by_gender(pin.front.role, "связан", "связана");
                format!("{} {pinned} и не может взять на {}", who(pin.front), square(to))
            }
            Motif::Skewer(LineUp { attacker, front, behind }) => {
                let which = by_gender(front.role, "которым", "которой");
                format!(
                    "сквозной удар — {} нападает на {}, за {which} стоит {}",
                    who(attacker),
                    whom(front),
                    who(behind)
                )
            }
            Motif::Discovery { attacker, target } if target.role == Role::King => {
                format!("{} объявляет вскрытый шах", who(attacker))
            }
            Motif::Discovery { attacker, target } => {
                format!("вскрытое нападение — {} атакует {}", who(attacker), whom(target))
            }
            Motif::DoubleCheck => "это двойной шах".to_owned(),
            Motif::Trapped(victim) => format!("{} в ловушке", who(victim)),
            Motif::Deflection { defender, square: left } => {
                format!("{} отвлекается от защиты поля {}", who(defender), square(left))
            }
            Motif::Overloaded { defender, square: left } => {
                format!("перегрузка — {} не может и взять в ответ, и защищать поле {}", who(defender), square(left))
            }
            Motif::CapturingDefender { defender, ward } => {
                format!("уничтожение защиты — без {} {} не удержать", whose(defender), whom(ward))
            }
            Motif::Promotion(to) => format!("пешка превращается на {}", square(to)),
            Motif::BackRank(king) => format!("король на {} заперт на последней горизонтали", square(king)),
            Motif::MateThreat(on, None) => format!("грозит мат на {}", square(on)),
            Motif::MateThreat(on, Some(target)) => {
                format!("грозит мат на {}, и под ударом {}", square(on), who(target))
            }
        }
    }

    fn outcome(&self, reason: &Reason, stance: Stance) -> String {
        let does = |stem: &str| {
            format!("{} {stem}{}", color(reason.side()), if stance == Stance::Missed { "ли" } else { "ют" })
        };
        match &reason.outcome {
            Outcome::Mate(None) => "форсированный мат".to_owned(),
            &Outcome::Mate(Some(moves @ 1..=4)) => {
                format!("мат в {} {}", ["один", "два", "три", "четыре"][moves - 1], moves_word(moves))
            }
            &Outcome::Mate(Some(moves)) => format!("мат в {moves} {}", moves_word(moves)),
            Outcome::Wins(won) => format!("{} {}", does("выигрыва"), spoils(*won)),
            Outcome::Regains(victim) => format!("{} в ответ {}", does("забира"), self.man(*victim, Accusative)),
            Outcome::Promotes => format!("{} нового ферзя", does("получа")),
            Outcome::Draw(draw) => self.draw(*draw),
            Outcome::Blow => String::new(),
            &Outcome::Parry([attempt, answer]) => {
                let [attempt, answer] = reason.attempt_and_answer(&[reason.line[0], attempt, answer], self.0);
                format!("чтобы на {attempt} ответить {answer}")
            }
            &(Outcome::Edge(cause) | Outcome::Concession(cause)) => self.cause(cause, reason.side()),
            &Outcome::Shift { best, played, mover } => match best.leader().filter(|_| best == played) {
                Some(leader) if leader == mover => format!("часть перевеса {} упущена", of_color(leader)),
                Some(leader) => format!("перевес {} растёт", of_color(leader)),
                None if best.leader() == played.leader() && best.leader().is_some() => {
                    format!("{}, а теперь — {}", standing(best, "был "), size(played))
                }
                None => format!("{}, а теперь {}", standing(best, "был "), standing(played, "")),
            },
        }
    }

    fn draw(&self, draw: Draw) -> String {
        match draw {
            Draw::Stalemate(king) => format!("пат — королю на {} нет шаха, а ходить нечем", self.0.square(king)),
            Draw::Repetition => "позиция повторяется в третий раз, и это ничья".to_owned(),
            Draw::FiftyMoves => "прошло пятьдесят ходов без взятий и ходов пешками, и это ничья".to_owned(),
            Draw::NoMate => "оставшимися силами мат не поставить, и это ничья".to_owned(),
            Draw::Perpetual(king) => format!("королю на {} не уйти от вечного шаха, и это ничья", self.0.square(king)),
        }
    }
}
