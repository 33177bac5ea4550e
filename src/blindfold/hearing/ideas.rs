//! The vocabulary of requests: what each word or set phrase is about, in both languages.
//!
//! A final `*` stands for any ending, and `_` joins the words of a phrase. A word may carry several ideas. The longest
//! phrase wins, and its words then carry only the ideas of the phrase.

/// A set of ideas, one bit for each.
pub type Ideas = u128;

macro_rules! vocabulary {
    ($($(#[$comment:meta])* $name:ident $words:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $($(#[$comment])* pub const $name: Ideas = 1 << Bit::$name as u32;)*
        pub const VOCABULARY: &[(Ideas, &str)] = &[$(($name, $words)),*];
    };
}

vocabulary! {
    /// A square, file or rank. `marking` finds these, as it does pieces, numbers and regular past tenses.
    PLACE ""
    PIECE ""
    NUMBER ""
    /// The king's or the queen's, light or dark, left or right.
    WHICH ""
    /// Words that change no meaning.
    GLUE "a an the i i'm i'd i'll me we us let let's lets please ok okay well so um uh er hmm oh now just then of for \
        to want wanna would like need will still currently right_now at_the_moment really exactly hey alice ladya and \
        thanks thank_you can_you could_you would_you will_you can_we could_we shall_we i_think guess my_move_is there \
        here with from in as by about out up only very too bit little much quite already yet even kindly th st nd rd s \
        going gonna try get make do set go_ahead_and that's_it at_all anymore side current exact present i_suppose а и \
        ну так вот же бы я мы мне нам меня у в во с со по из за к о об от для про там тут здесь сейчас теперь уже еще \
        пожалуйста алиса давай давайте ка хочу хочется хотел*_бы я_бы_хотел* надо нужно нужна нужен дай дайте тогда \
        просто вообще очень чуть немного слушай эм ээ хм ладно хорошо спасибо можешь можете ты_можешь пока \
        не_мог*_бы_ты не_мог*_бы будь будем буду сделай сделаем поставь включи то й м го ой_ли именно текущ* данный \
        момент думаю пожалуй наверное наверно точно все_еще до_сих_пор только на_данный_момент я_хотел*_бы"
    MY "my mine our own мой моя мое мои моих мою моего моей моим моему моем моими у_меня наш* свой свою свои своих"
    ME "i i'm i've me я мне меня"
    YOUR "your yours his her hers their theirs opponent* enemy твой твоя твое твои* твою твоего твоей твоем* ваш* \
        у_тебя у_вас соперник* противник* враж* чуж* его ее их у_нее у_него"
    YOU "you you're you've you'd she he they she's he's can_you_take can_you_capture can_you_castle can_you_still ты \
        вы тебе вам тебя вас она он"
    WHITE "white white's whites бел*"
    BLACK "black black's blacks черн*"

    WHAT "what what's whats which who who's whose anything something anyone anybody что чего чем че кто кого кому ком \
        какой какая какие какое каким* каком какую каких какого каков* чей чья чье чьи который котором нибудь"
    WHERE "where where's wheres find locate location whereabouts где куда откуда найди"
    HOW "how how's как насколько"
    MANY "many count сколько количество"
    WHY "why when почему зачем когда отчего"
    /// What makes a question of a statement.
    ASK "does do_i do_we do_you will_i would_i will_it would_it whether wonder* ли разве неужели интересно"
    BE "is are am be being it's that's there's stand* sit* located placed left_on стоит стоят находит* находят* \
        располож* есть имеется"
    HAVE "have has got i've you've having у_меня у_тебя у_вас"
    TELL "tell read give list name say know remind describe recite call announce hear explain see look let_me_know \
        скажи* назови* назвать расскажи* прочитай* прочти прочитать зачитай напомни* перечисли* опиши озвучь \
        продиктуй узнать знать сказать посмотри глянь объясни подскажи_где подскажи_что подскажи_какой"
    IT "it that this that's it's those these them это этот эта эту этого этом эти такой таков он она его ее"
    ON "on at на"
    AND "and also а и"
    ABOUT "what_about how_about насчет как_насчет что_насчет что_с"
    ALL "all whole entire full every everything complete so_far any some все всю весь всех вся целиком полностью всего"
    NOT "not don't dont never won't can't cannot didn't isn't aren't haven't hasn't doesn't shouldn't wouldn't \
        without avoid не ни нельзя никогда без"
    PAST "did didn't was were had wasn't took went gone taken been ago earlier yesterday have_i_ever был была было были \
        стоял* вчера раньше шел шла пошел пошла пошли"
    LATER "later afterwards eventually soon after next_move next_turn next_time plan planning tomorrow потом позже \
        позднее после скоро завтра собираюсь планирую следующим_ходом"
    IF "if supposing imagine assuming happen* suppose если допустим предположим представ* вдруг что_будет случится"
    CAN "can could may able legal* possible allowed available option* can_you_take can_you_capture can_you_still \
        can_you_castle можно могу может могут можем возмож* смогу сможет доступ* разреш* легальн* вариант* получится"
    SHOULD "should shall ought стоит_ли следует стоило надо_ли нужно_ли"
    OR "or either или либо"
    /// Asks for agreement at the end of a phrase.
    TAG "isn't_it is_that_right am_i_right is_that_correct верно правильно правда так_ведь ведь не_так_ли я_прав*"

    MOVE "move moves moved moving play plays played playing go goes going went gone put place turn made make reach \
        reply replied answer* respond* response jump* step* good_move nice_move ход хода ходу ходом ходе ходы ходов \
        ходах ходит* ходи ходят ходил* хожу сходи* схожу походи* похожу пойти пойду пойдет пошел пошла пошли идти иду \
        идет сыгра* игра игру играть играю играем играет* играешь играй играл* сдела* дела* делать постав* ставлю \
        ответ* отвеч* прыгн* отойти отступ* уйти попасть двин* двиг* деться"
    TAKE "take takes taking took taken captur* recaptur* eat eaten grab can_you_take can_you_capture взят* взял* \
        брать беру берет возьм* съе* сруб* рубить побить побью побил* побит* бить забра* забер* сбит* сбил* снят*"
    LOSSES "lost losses captures off_the_board потер* потерял*"
    CASTLE "castle castles castling castled can_you_castle rights рокир* ракир* срокир* право"
    CHECK "check checks checked checking шах шаха шахом шахи шахов шахует"
    MATE "mate checkmate мат мата матом"
    SQUARE "square squares cell field поле поля полях полей клетк* клеточк*"
    EMPTY "empty free vacant occupied occupies clear nothing nobody none пуст* свобод* занят* занимает ничего никого"
    FILE "file column вертикал* линия линии линию столб*"
    RANK "rank row горизонтал* ряд ряду ряде ряда линия линии линию"
    HOME_RANK "back_rank back_row last_rank home_rank последн*_горизонтал* последн*_ряд*"
    DIAGONAL "diagonal* диагонал*"
    AROUND "around near next_to beside surround* вокруг рядом возле около"
    PIECES "piece pieces men army фигур*"
    POSITION "position positions setup layout situation позици* расстановк* положени* ситуаци* расклад*"
    BOARD "board diagram доск* диаграмм*"
    SHOW "show draw print display see покажи* показать нарисуй выведи"
    GAME "game match games партия партию партии партией партейку игра игру игры игре"
    RECORD "history record notation scoresheet pgn истори* запись"
    LAST "last latest previous recent recently just few latter former последн* предыдущ* прошл* крайн* несколько \
        только_что"
    BEGINNING "beginning start opening from_the_top начала начало начале сначала"
    ORDINAL "number номер по_счету"
    LOST "lost_track lose_track losing_track i'm_lost am_lost got_lost totally_lost completely_lost bit_lost confused \
        recap summar* where_are_we where_were_we going_on catch_me_up mixed_up lost_the_thread lost_my_place \
        refresh_my_memory review overview lost_the_picture picture visuali* запутал* путаюсь сбился сбилась \
        потерялся потерялась потерял*_нить потерял*_позицию заблудил* происходит на_чем_мы_остановились \
        где_мы_остановились сводк* обзор не_представляю ничего_не_понимаю"
    FORGOT "forgot* forget don't_know dont_know don't_remember can't_remember cannot_remember do_not_know \
        do_not_remember no_idea no_clue not_sure dunno забыл* не_знаю не_помню без_понятия понятия_не_имею не_уверен*"
    SKIP "skip pass пропусти* пас"
    NEXT "next continue more go_on carry_on keep_going further what_else then_what the_rest дальше далее продолж* \
        следующ* еще остальн* что_еще"
    REPEAT "repeat again pardon huh once_more one_more_time come_again didn't_catch didn't_hear didn't_get missed \
        did_you_say you_said excuse_me повтор* еще_раз снова опять не_расслышал* не_услышал* не_понял* прослушал* \
        ты_сказала что_что"

    ATTACK "attack attacks attacking attacker* hit hits hitting aim* target* eye* control* pressur* атаку* атаковать \
        напада* напал* нападени* бьет бьют контролир* давит целит* простреливает"
    DEFEND "defend defends defending defender* protect protects protecting guard guards guarding cover covers covering \
        support supports supporting защища* защитник* прикрыва* охраня* держит держат поддержива*"
    ATTACKED "attacked under_attack under_fire under_threat threatened in_danger controlled под_бо* под_удар* \
        под_атак* под_угроз* атакован* в_опасности"
    DEFENDED "defended protected guarded covered supported protection defence defense защищен* под_защит* защита \
        прикрыт*"
    HANGING "hang* en_prise висит висят висяч*"
    LOOSE "loose undefended unprotected unguarded not_defended not_protected незащищен* не_защищен* без_защиты"
    SAFE "safe safely risky dangerous безопас* опасно"
    THREAT "threat threats threaten threatens threatening up_to danger watch_out worry your_plan your_idea \
        you_planning угро* грози* опасност* задумал* замышля* твой_план"
    PIN "pin pins pinned pinning связан* связк*"
    AHEAD "winning losing ahead behind leading lead advantage eval* assess* chances doing upper_hand worse equal \
        выигрыва* проигрыва* побежда* впереди ведет перевес* преимуществ* оцен* шанс* хуже мои_дела у_меня_дела \
        наши_дела"
    MATERIAL "material score balance points am_i_up am_i_down материал* счет баланс соотношени* очк*"
    BETTER "better best strongest лучше лучший сильнейш*"
    GOOD "good bad mistake blunder* strong weak fine decent wise sound any_good idea ok okay alright terrible \
        good_move nice_move хорош* плох* ошибк* зев* нормальн* сильный слабый удачн* неплох* годится"
    HINT "hint hints suggest* advice advise recommend* tip clue stuck would_you_play would_you_do would_you_move \
        подска* посовет* совет* порекоменд* намек* ты_бы бы_ты"
    TURN "turn очередь"
    COLOUR "colo* side sides places seats цвет* сторон* местами"

    YES "yes y yeah yep yup sure correct right ok okay confirm* exactly absolutely definitely of_course alright \
        that's_right i_do please_do that_one да ага угу конечно верно точно именно подтверждаю давай хорошо ок окей \
        ладно правильно согласен согласна"
    NO "no n nope nah cancel never_mind nevermind forget_it neither no_way not_yet not_now not_really нет неа не \
        отмена не_надо не_нужно не_хочу передумал* отставить"
    DO_IT "do_it play_it do_that play_that make_it make_that_move play_this go_ahead go_for_it go_with_that \
        go_with_it i'll_take_it sounds_good давай так_и пусть_будет играй сыграй сыграю сыграем играю играем ходи ходим \
        хожу делай сделай делаем делаю"
    /// What follows replaces what went before.
    MEANT "meant i_mean i_said i_wanted make_that scratch_that correction change_that_to change_it_to should_be \
        то_есть вернее точнее имел*_в_виду имею_в_виду имел*_ввиду я_сказал* я_говорил* я_хотел* хотел*_сказать \
        я_же_сказал* я_хотел*_сказать я_имел*_в_виду я_просил* поправк*"
    SORRY "sorry извини* прости* пардон"
    ACTUALLY "actually on_second_thought* rather хотя лучше"
    OOPS "oops whoops oopsie wrong misheard misspoke misunderstood my_mistake my_bad not_what_i_said not_what_i_meant \
        not_what_i_wanted didn't_say didn't_mean did_not_say did_not_mean not_that i_made_a_mistake ой упс ошибся \
        ошиблась оговорил* ослышал* перепутал* не_это не_то не_так не_тот не_туда не_этот не_это_сказал* не_то_сказал* \
        не_так_понял* неправильно_понял* не_это_имел*_в_виду не_так_сказал* не_это_хотел* не_так_услышал* \
        этого_не_говорил* неправильно_услышал* не_так_сходил* не_туда_сходил* не_туда_пош* не_так_расслышал*"
    INSTEAD "instead instead_of rather_than вместо"
    OTHER "other another different друг*"
    UNDO "undo takeback take_back take_it_back take_that_back take_this_back go_back back revert retract rewind \
        roll_back cancel scratch_that can_you_take_back can_you_take_that_back can_you_take_it_back отмен* верни* \
        вернуть* вернем* назад обратно перехо* откат* отмота*"
    NEW "new another fresh one_more next_game нов* еще_одн* еще другую"
    START "start begin начать начни* начнем начина*"
    RESTART "restart rematch reset start_over start_again play_again begin_again start_afresh from_scratch start_all_over \
        заново сначала реванш по_новой сброс* сыграем_еще сыграть_еще начн*_снова"
    SWAP "swap switch change flip поменя* смени* смена меняем* меняться махнем*"
    RESIGN "resign* surrender* concede give_up forfeit you_win сдаюсь сдаться сдамся сдаемся сдаю сдават* капитул*"
    DRAW "draw tie ничь* ничей*"
    OFFER "offer* propose accept agree* call_it want_a you_want you_like предлага* предлож* соглас* соглаша* хочешь"
    LEVEL "level skill difficulty strength уровен* уровн* сложност*"
    RATING "rating elo rated рейтинг* эло"
    HARDER "harder stronger tougher more_difficult too_easy increase raise higher level_up сложнее посложнее труднее \
        потруднее сильнее посильнее усложни повыс* увелич* выше слишком_легко"
    EASIER "easier weaker too_hard too_difficult too_strong go_easy decrease lower level_down проще попроще легче \
        полегче слабее послабее упрости пониз* уменьш* ниже слишком_сложно"
    QUIZ "quiz* test ask asking question* memory проверь* проверя* проверк* спроси спрашива* вопрос* тренир* \
        потренир* викторин* задай задавай память"
    EVERY "every each after_every after_each кажд* через раз_в после_кажд*"
    OFF "off stop disable enough no_more хватит выключи отключи стоп перестань прекрати больше_не"
    BRIEF "brief* shorter concise terse less short_answers short_replies keep_it_short кратк* короче покороче коротко \
        коротки*_ответ* меньше поменьше лаконичн*"
    FULL "verbose detail* longer in_full full_answers full_replies long_answers long_replies normal normally \
        подробн* поподробн* полны*_ответ* развернут* как_обычно как_раньше"
    SPEAK "talk speak answer* replies reply response* mode words keep use turn говори* отвечай* ответ* режим слов болтай"
    WAIT "wait hold_on hang_on hold_up think thinking moment a_second one_second a_sec one_sec sec minute let_me_see \
        one_moment one_minute need_time more_time some_time pause not_so_fast подожди* погоди* постой* стой подума* \
        думаю секунд* минут* одну_секунд* одну_минут* момент сейчас щас пауз* не_торопи* не_спеши* соображ* размышля*"
    THANKS "hi hello hey thanks thank_you good_morning good_evening good_afternoon got_it i_see understood cool great \
        nice nice_move good_move good_game well_played wow ready привет здравствуй* добр*_день добр*_вечер \
        добр*_утро спасибо большое_спасибо спасибо_большое благодарю понятно ясно понял поняла отлично класс круто \
        супер молодец ого готов готова"
    HELP "help commands instructions rules can_i_say can_you_do can_i_ask can_i_do помощь помоги* справк* команд* \
        умеешь правила инструкци* можно_сказать можно_спросить"
    EXIT "exit quit stop bye goodbye for_today хватит стоп выход выйти выйди выхожу пока до_свидания закончить \
        закончим закрой навык на_сегодня"
    STATUS "status статус"
}

pub const WHOSE: Ideas = MY | YOUR | YOU | WHITE | BLACK;
/// What a question may be about.
pub const SUBJECT: Ideas = WHOSE | PIECE | WHICH | PLACE | SQUARE | PIECES;
/// Words that any question may have.
pub const ASKING: Ideas = WHAT | ASK | BE | HAVE | TELL | IT | ON | ALL | TAG | SORRY | FORGOT;
/// With any of these a move is being talked about, not made.
pub const TALK: Ideas =
    WHAT | WHERE | HOW | WHY | ASK | BE | NOT | NO | PAST | LATER | IF | CAN | SHOULD | OR | TAG | ABOUT | FORGOT;
/// Verbs whose ending can make them past.
pub const VERBS: Ideas = MOVE | TAKE | CASTLE | UNDO | RESIGN | SWAP | OFFER | START;
