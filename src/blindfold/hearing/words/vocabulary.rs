//! What each word or set phrase is about, in both languages.
//!
//! A final `*` stands for any ending, and `_` joins the words of a phrase. After `=` an entry counts only when it is
//! all that was said. A word may carry several ideas. The longest phrase wins, and its words then carry only its ideas.
//! The forms at the end are grammatical classes: a word keeps them inside a phrase, and they carry no meaning alone.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_union};

pub type Ideas = EnumSet<Idea>;

macro_rules! vocabulary {
    ($($(#[$note:meta])* $idea:ident $words:literal)*; $($(#[$hint:meta])* $form:ident $members:literal)*) => {
        #[derive(EnumSetType)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        pub enum Idea { $($idea,)* $($form,)* }
        $($(#[$note])* pub const $idea: Ideas = enum_set!(Idea::$idea);)*
        $($(#[$hint])* pub const $form: Ideas = enum_set!(Idea::$form);)*
        pub const FORMS: Ideas = enum_set_union!($($form),*);
        pub const VOCABULARY: &[(Ideas, &str)] = &[$(($idea, $words),)* $(($form, $members),)*];
    };
}

macro_rules! groups {
    ($($(#[$note:meta])* $group:ident = $($idea:ident)*;)*) => {
        $($(#[$note])* pub const $group: Ideas = enum_set_union!($($idea),*);)*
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
    FILLER "a an the i i'll i'd i'm let let's lets me we will would like want wanna going gonna guess just then now so \
        well ok okay and um uh er hmm oh please thanks alice ladya over out for of in th st nd rd way quickly simply \
        little here hey umm uhh hm ah mm ugh aha anyway finally also very really totally along across through kindly \
        alrighty try do get in_that_case if_so time_to my_next all_right i_like_to i'd_like_to i_win i_won а и же ну \
        так вот тогда теперь сейчас еще ладно хорошо хм эм ээ э_э алиса пожалуйста давай давайте ка я мы пожалуй наверное \
        наверно думаю хочу бы просто значит итак за прямо для мне разок слушай типа хочется по наконец блин эх ах ох \
        мм ммм ладненько себе быстро уж таки кстати при к ко в_таком_случае раз_так мой_следующий"
    /// Words that change no request, but cast doubt on a move.
    ASIDE "us to need still currently right_now at_the_moment exactly thank_you can_you could_you would_you will_you \
        can_we could_we shall_we i_think my_move_is there with from as by up only too bit much quite already yet even \
        s make set go_ahead_and that's_it at_all anymore side current exact present i_suppose anyways anywhere \
        somewhere ever maybe perhaps guys man dear dude buddy mind hmmm yo kind sort lot completely quick real \
        honestly basically presently today far for_me this_time right_here somehow my_next_move_is the_move_is but \
        because into onto looking looks seem itself myself could_i_get can_i_get can_i_have may_i_have could_i_have \
        under than argh whoa darn shh dead нам меня у в во с со из о от там тут здесь уже хотел*_бы я_бы_хотел* надо \
        нужно нужна нужен дай дайте вообще очень чуть немного спасибо можешь можете ты_можешь пока не_мог*_бы_ты \
        не_мог*_бы будь будем буду сделай сделаем поставь включи то й м го ой_ли именно текущ* данный момент точно \
        все_еще до_сих_пор только на_данный_момент я_хотел*_бы самого самый самая сам совсем вовсе немножко немножечко \
        чуточку чуть_чуть слегка капельку разочек быстренько сегодня вообще_то в_общем нибудь все_таки да_ладно но под \
        над реально честно будьте добры добра любезна милая подруга дорогая конкретно примерно мной со_мной собой себя \
        нас давай_ка дай_ка ну_ка тихо мертвая полная"
    MY "my mine our мой моя мое мои моих мою моего моей моим моему моем моими у_меня свой свою свои своих наш наша \
        наше наши* нашу нашего нашей своим своей своего"
    ME "i i'm i've me я мне меня"
    YOUR "your yours his her hers their theirs opponent* enemy твой твоя твое твои* твою твоего твоей твоем* ваш* \
        у_тебя у_вас соперник* противник* враж* чуж* его ее их у_нее у_него"
    YOU "you you're you've you'd she he they she's he's can_you_take can_you_capture can_you_castle can_you_still \
        do_you ты вы тебе вам тебя вас она он сдаешься сдаетесь сдавай*"
    WHITE "white white's whites as_white за_белых белы* белая белую белого белой белом*"
    BLACK "black black's blacks as_black за_черных черны* черная черную черного черной черном*"

    WHAT "what what's whats which who who's whose anything something anyone anybody что чего чем че кто кого кому ком \
        какой какая какие какое каким* каком какую каких какого каков* чей чья чье чьи который котором нибудь"
    WHERE "where where's wheres find locate location whereabouts whereto где куда откуда найди куда_то"
    HOW "how how's как насколько"
    MANY "many count сколько количество"
    WHY "why when почему зачем когда отчего"
    /// What makes a question of a statement.
    ASK "does do_i do_we do_you will_i would_i will_it would_it whether wonder* do_you_think do_you_know do_you_see \
        do_you_remember do_you_want do_you_reckon do_you_mind ли разве неужели интересно"
    BE "is are am be being it's that's there's stand* sit sits sitting located placed left_on in_check occup* lives they're what's \
        who's where's стоит стоят находит* находят* располож* есть имеется под_шах* мне_шах вам_шах тебе_шах остал* \
        остается стоящ* сидит"
    HAVE "have has got i've you've having у_меня у_тебя у_вас"
    TELL "tell read give list name say know remind describe recite call announce hear explain see look let_me_know \
        run_me_through walk_me_through take_me_through run_through go_through run_down state mention check_if \
        check_whether report inform find_out need_to_know heard understood скажи* назвать расскажи* прочти напомни* \
        опиши узнать знать сказать посмотри глянь объясни подскажи_где подскажи_что подскажи_какой озвуч* проговори* \
        перечисл* продикт* прочит* зачит* сообщи* уточни* поясни* покажи_где назов* проверь_есть расслышал* услышал* \
        понял*"
    IT "it that this that's it's those these them это этот эта эту этого этом эти такой таков он она его ее"
    ON "on at на"
    AND "and also as_well а и также тоже"
    ABOUT "what_about how_about about насчет как_насчет что_насчет что_с об про по_поводу"
    ALL "all whole entire full every everything complete so_far any some left remain* все всю весь всех вся целиком \
        полностью всего всеми всем оставш*"
    NOT "not don't dont never won't can't cannot didn't isn't aren't haven't hasn't doesn't shouldn't wouldn't without \
        avoid not_yet not_now not_really no_way no_need don't_confirm dont_confirm \
        не ни нельзя никогда без не_надо не_нужно не_хочу не_стоит"
    PAST "did didn't was were had wasn't took went gone taken been ago earlier yesterday have_i_ever messed_up \
        screwed_up blundered came done just_put already_put made был была было были стоял* вчера раньше шел шла пошел \
        пошла пошли съеден* взят взята взяты взято взятые взятых срублен* побит побита побиты побитые сбит* снят снята \
        сняты"
    LATER "later afterwards eventually soon after next_move next_turn next_time plan planning tomorrow in_a_bit \
        in_a_while next_i'll afterward потом позже позднее после скоро завтра собираюсь планирую следующим_ходом рано \
        попозже"
    IF "if supposing imagine assuming happen* suppose say_i what_then если допустим предположим представ* вдруг \
        что_будет случится предположить"
    CAN "can could may able legal* possible allowed available option* can_you_take can_you_capture can_you_still \
        can_you_castle possibilit* movable castling_rights можно могу может могут можем возмож* смогу сможет доступ* \
        разреш* легальн* вариант* получится удастся способ* умеет право_на_рокир*"
    SHOULD "should shall ought стоит_ли следует стоило надо_ли нужно_ли"
    OR "or either или либо"
    /// Asks for agreement at the end of a phrase.
    TAG "isn't_it is_that_right am_i_right is_that_correct don't_i don't_you haven't_i haven't_you isn't_there \
        aren't_they isn't_he is_it_not right_or_wrong or_not верно правильно правда так_ведь ведь не_так_ли я_прав* \
        так_или_нет или_нет"
    /// Says how things stand, or how the speaker remembers them.
    RECALL "still already believe remember recall probably apparently supposedly seems thought currently just_checking \
        to_check to_confirm make_sure double_check to_be_sure уже вроде вроде_бы кажется по_моему помню помнится \
        как_я_помню насколько_я_помню если_не_ошибаюсь если_я_не_ошибаюсь все_еще до_сих_пор по_прежнему пока уточняю \
        проверяю уточнить сверим* для_проверки на_всякий_случай"

    MOVE "move moves moved moving play plays played playing go goes going went gone put place turn made make reach \
        reply replied answer* respond* response jump* step* good_move nice_move am_going am_playing am_moving is_going \
        is_moving bring send retreat* escape run push* advanc* land from_move_one from_move_1 from_the_first_move done \
        just_put already_put puts putting drop drops making giving deliver shift stick park sacrifice sacrifices sac \
        pick choose nudge comes come heads walk walks runs plant lift lifts open_with give_check give_mate \
        give_checkmate ход хода ходу ходом ходе ходы ходов ходах ходит* ходи ходят ходил* хожу сходи* схожу похожу \
        пойти пойду пойдет пошел пошла пошли идти иду идет сыгра* игра игру играть играю играем играет* играешь играй \
        играл* сдела* дела* постав* ставлю ответ* отвеч* прыгн* отойти отступ* уйти попасть двин* двиг* деться ходишь \
        ходим пойдешь пойдут встать отхода сбежать убежать шагнуть поход* с_первого_хода с_1_хода пойдем иди идем \
        ставь ставим ставить подвин* передви* сдви* перемещ* перемест* перестав* перевожу переведи переведу переброс* \
        перебрас* веду ведем провожу проведу проводим прохожу проходим выдви* встает встаю встану встань становит* \
        попробу* пробую рискну жертвую пожертвую жертвуем жертва отправля* отправь объявляю объявлю даю дам дать начну \
        открываю выбираю шага* шагну"
    TAKE "take takes taking took taken captur* eat eaten grab can_you_take can_you_capture eats grabs kill kills chop \
        chops snatch* nab x : can_i_win взят* взял* брать беру берет возьм* съе* сруб* побью побил* побит* \
        бить забра* забер* сбит* сбил* снят* кушать скуша* слопа* забира* бьет бью бей бьем бери берем руб* ест ем ешь \
        кушает снимаю сожр* хвата* сбива* сниму снимаем"
    LOSSES "lost losses off_the_board потер*"
    CASTLE "castle castles castling castled can_you_castle cassel castling_rights рокир* ракир* срокир* \
        право_на_рокир*"
    CHECK "check checks checked checking give_check in_check out_of_check шах шаха шахом шахи шахов шахует под_шах* \
        мне_шах вам_шах тебе_шах шаху шахе шахую"
    MATE "mate checkmate give_mate give_checkmate mates мат мата матом матую"
    SQUARE "square squares cell field spot spots space поле поля полях полей клетк* клеточк* место места"
    EMPTY "empty free vacant occupied occupies clear nothing nobody none open blocked vacated пуст* свобод* занят* \
        занимает ничего никого открыт* закрыт* перекрыт*"
    FILE "file column вертикал* линия линии линию столб*"
    RANK "rank row горизонтал* ряд ряду ряде ряда линия линии линию"
    HOME_RANK "back_rank back_row last_rank home_rank последн*_горизонтал* последн*_ряд*"
    DIAGONAL "diagonal* диагонал*"
    AROUND "around near next_to beside surround* вокруг рядом возле около"
    ROUTE "route_to route_from path way_to get_to get_from маршрут* путь пути добрат* дойти попасть допрыг*"
    STRUCTURE "structure skeleton chain* doubled isolated passed_pawn* passer* структур* цеп* сдвоен* изолирован* \
        проходны* проходная пешечн*"
    PIECES "piece pieces men army фигур*"
    POSITION "position positions setup layout situation позици* расстановк* положени* ситуаци* расклад*"
    BOARD "board diagram доск* диаграмм*"
    SHOW "show draw print display see покажи* показать нарисуй выведи"
    GAME "game match games rematch партия партию партии партией партейку игра игру игры игре реванш"
    RECORD "history record notation scoresheet pgn move_list истори* запись список протокол"
    OPENING "opening variation gambit theory дебют* гамбит*"
    LAST "last latest previous recent recently just few latter former old последн* предыдущ* прошл* крайн* несколько \
        только_что стар*"
    EARLIER "before_that before_this before_last before_it one_before penultimate до_этого до_него перед_этим \
        перед_ним предпоследн*"
    END_UP "end_up ended_up оказал* делся делась делись"
    BEGINNING "beginning start from_the_top from_move_one from_move_1 from_the_first_move начала начало начале сначала \
        с_первого_хода с_1_хода"
    ORDINAL "number номер по_счету"
    LOST "lost_track lose_track losing_track i'm_lost am_lost got_lost totally_lost completely_lost bit_lost confused \
        recap summar* where_are_we where_were_we going_on catch_me_up mixed_up lost_the_thread lost_my_place \
        refresh_my_memory overview lost_the_picture picture visuali* mixed lost_it drawing_a_blank blanked foggy fuzzy \
        disoriented muddled where_do_things_stand what's_the_situation bring_me_up_to_speed where_am_i lost_my_way \
        mental_board mental_picture in_my_head is_a_blur запутал* путаюсь сбился сбилась потерялся потерялась \
        потерял*_нить потерял*_позицию заблудил* происходит на_чем_мы_остановились где_мы_остановились сводк* обзор \
        не_представляю ничего_не_понимаю где_мы где_я сбил*_с_толку потерял*_картин* не_вижу_доск* не_вижу_позици* \
        каша путаниц* плыву поплыл* не_соображаю освежи* введи_в_курс перемешал* в_голове вкратце смешал*"
    FORGOT "forgot* forget don't_know dont_know don't_remember can't_remember cannot_remember do_not_know \
        do_not_remember no_idea no_clue not_sure dunno can't_recall don't_recall no_longer_know can't_tell \
        can't_picture can't_see haven't_a_clue забыл* не_знаю не_помню без_понятия понятия_не_имею не_уверен* \
        не_вспомн* не_могу_вспомнить не_припомн* вылетел* хз"
    SKIP "skip pass пропусти* пас"
    NEXT "next continue more go_on carry_on keep_going further what_else then_what the_rest go_further and_then \
        proceed continuing back_to_the_game дальше далее продолж* следующ* еще остальн* что_еще поехали дальнейш* \
        вернемся_к_игре вернемся_к_партии"
    REPEAT "repeat again pardon huh once_more one_more_time come_again didn't_catch didn't_hear didn't_get missed \
        did_you_say you_said excuse_me say_what what_was_that didn't_get_that missed_that didn't_understand \
        don't_understand can't_hear couldn't_hear slower slowly повтор* еще_раз снова опять не_расслышал* не_услышал* \
        не_понял* прослушал* ты_сказала что_что =чего =а =ась не_слышно не_слышу не_разобрал* помедленнее медленнее \
        заново_скажи еще_разок еще_разочек"
    SPELL "spell* phonetic* по_буквам"

    ATTACK "attack attacks attacking hit hits hitting aim* target* eye* control* pressur* pointing bearing looking_at \
        sees going_after атаку* атаковать напада* напал* бьет бьют контролир* давит целит* простреливает смотрит \
        смотрят нацелен* направлен* бьешь"
    DEFEND "defend defends defending protect protects protecting guard guards guarding cover covers covering support \
        supports supporting backing backs_up holding holds защища* прикрыва* охраня* держит держат поддержива* \
        подстрахов* страхует подпира* подперт*"
    ATTACKED "attacked under_attack under_fire under_threat threatened in_danger controlled attacker* под_бо* \
        под_удар* под_атак* под_угроз* атакован* в_опасности нападени*"
    DEFENDED "defended protected guarded covered supported protection defence defense defender* защищен* под_защит* \
        защита прикрыт* защитник*"
    HANGING "hang* en_prise for_free free_piece* about_to_lose going_to_lose free_to_take up_for_grabs висит висят \
        висяч* подвис* зависл* повис* теряю теряется даром бесплатн*"
    LOOSE "loose undefended unprotected unguarded not_defended not_protected незащищен* не_защищен* без_защиты"
    SAFE "safe safely risky dangerous risk unsafe secure vulnerable exposed безопас* опасн* опасен страшно рискованн* \
        риск надежн*"
    THREAT "threat threats threaten threatens threatening угро* грози* грожу"
    DANGER "danger watch_out worry your_plan your_idea you_planning watch_for look_out careful worried concern* afraid \
        coming_at what_are_you_after you_up_to you_want_to_do do_you_want_to_do you_trying_to_do you_going_to_do \
        do_you_plan* your_intention* опасност* задумал* замышля* твой_план опасать* боять* остерега* берегись затеял* \
        затева* планируешь собираешься ты_хочешь_сделать ты_хочешь_делать чего_ты_хочешь твой_замысел твоя_идея"
    PIN "pin pins pinned pinning связан* связк*"
    ESCAPE "get_out* out_of_check escape escapes evade parry уйти спаст* спасат* защитит* избавит*"
    AHEAD "winning losing ahead behind leading lead advantage eval* assess* chances doing upper_hand worse equal \
        winner edge on_top how's_it_going how_do_i_stand how_do_we_stand how_do_things_stand who_wins выигрыва* \
        проигрыва* побежда* впереди ведет перевес* преимуществ* оцен* шанс* хуже мои_дела у_меня_дела наши_дела лидир* \
        выиграет победит равн* инициатив* стою_лучше стоит_лучше стою_хуже"
    MATERIAL "material score balance points am_i_up am_i_down more_pieces more_material extra_piece* extra_pawn* \
        a_piece_up a_pawn_up a_piece_down a_pawn_down up_a_piece up_a_pawn down_a_piece down_a_pawn piece_count \
        материал* счет баланс соотношени* очк* больше_фигур фигур_больше больше_пешек лишн*"
    BETTER "better best strongest stronger лучше лучший сильнейш* сильнее получше"
    GOOD "good bad mistake blunder* strong weak fine decent wise sound any_good idea ok okay alright terrible \
        good_move nice_move what_do_you_think do_you_like how_good rate smart clever stupid dumb silly sensible \
        reasonable playable solid awful horrible poor dubious mess_up messed_up screw_up screwed_up work works \
        make_sense makes_sense crazy insane mad tempting promising natural i_like хорош* плох* ошибк* зев* нормальн* \
        сильный слабый удачн* неплох* годится как_тебе как_вам что_скажешь как_считаешь как_думаешь что_думаешь \
        что_ты_думаешь нравится оцени норм неудачн* глуп* умн* разумн* грамотн* приличн* ужасн* слабо сильно \
        напортачил* накосячил* сработает пройдет проходит корректн* заманчив* перспективн* логичн*"
    HINT "hint hints suggest* advice advise recommend* tip clue stuck would_you_play would_you_do would_you_move \
        what_now now_what any_ideas your_suggestion would_you_go your_choice how_to_move what_to_play what_to_do \
        what_to_move where_to_go where_to_move подска* посовет* совет* порекоменд* намек* ты_бы бы_ты что_делать \
        что_мне_делать как_быть что_теперь идеи как_ходить куда_ходить чем_ходить как_пойти как_сходить куда_пойти \
        что_играть как_мне_ходить как_мне_пойти что_сыграть"
    LESSON "lesson* learn* review analy* mistakes blunders errors go_wrong went_wrong do_wrong did_wrong go_over \
        improve debrief feedback what_could_i_have_done_better what_should_i_have_done what_should_i_have_played \
        урок* разбор* разбер* разобрать \
        анализ* проанализ* ошибки ошибок ошибках ошибками научить* улучшить где_я_ошиб* сделал*_не_так \
        почему_я_проиграл*"
    TURN "turn очередь"
    COLOUR "colo* side sides places seats as_white as_black shade цвет* сторон* местами за_белых за_черных"

    YES "yes yeah yep yup sure correct right ok okay confirm* exactly absolutely definitely of_course alright \
        that's_right that_one =y =i_do yes_i_do =please_do yea aye yah uh_huh indeed certainly obviously affirmative \
        go_on_then why_not_then да ага угу конечно верно точно именно подтверждаю давай хорошо ок окей ладно правильно \
        согласен согласна разумеется естественно ну_да да_да угадала ясно_дело пойдет годится идет"
    NO "no nope nah cancel never_mind nevermind forget_it neither no_way not_yet not_now not_really =n negative \
        no_thanks no_thank_you don't_do_that =don't =do_not leave_it нет неа не отмена не_надо не_нужно не_хочу \
        передумал* отставить ни_в_коем_случае не_стоит забудь проехали =не_буду"
    DO_IT "do_it play_it do_that play_that make_it make_that_move play_this go_ahead go_for_it go_with_that go_with_it \
        i'll_take_it sounds_good make_it_so i'll_do_that i'll_play_it let's_go go_for_that use_that take_your_advice \
        follow_your_advice =go давай так_и пусть_будет играй сыграй сыграю сыграем играю играем ходи ходим хожу делай \
        сделай делаем делаю так_и_сделаем так_и_сделаю так_и_быть пусть_так делай_так по_твоему"
    /// What follows replaces what went before.
    MEANT "meant i_mean i_said i_wanted make_that scratch_that correction change_that_to change_it_to should_be \
        make_it change_to change_my_move_to replace_it_with replace_that_with switch_that_to i_meant_to_say \
        should_have_been was_supposed_to_be i_asked_for то_есть вернее точнее имел*_в_виду имею_в_виду имел*_ввиду \
        я_сказал* я_говорил* я_хотел* хотел*_сказать я_же_сказал* я_хотел*_сказать я_имел*_в_виду я_просил* поправк* \
        замени* исправ* я_же_говорил* говорю_же я_говорю хотел*_сыграть хотел*_пойти хотел*_сходить поменяй_на \
        поменяйте_на"
    SORRY "sorry извини* прости* пардон"
    ACTUALLY "actually on_second_thought* rather stop хотя лучше стоп"
    OOPS "oops whoops oopsie wrong misheard misspoke misunderstood my_mistake my_bad not_what_i_said not_what_i_meant \
        not_what_i_wanted didn't_say didn't_mean did_not_say did_not_mean not_that i_made_a_mistake whoa mistake_sorry \
        by_mistake accident* slip typo you_got_it_wrong got_that_wrong heard_wrong misread not_this wrong_one \
        didn't_want ой упс ошибся ошиблась оговорил* ослышал* перепутал* не_это не_то не_так не_тот не_туда не_этот \
        не_это_сказал* не_то_сказал* не_так_понял* неправильно_понял* не_это_имел*_в_виду не_так_сказал* не_это_хотел* \
        не_так_услышал* этого_не_говорил* такого_не_говорил* неправильно_услышал* не_так_сходил* не_туда_сходил* \
        не_туда_пош* не_так_расслышал* случайно нечаянно опечат* ошибочка промахнул* неправильно неверно неправильный \
        неверный не_так_понят* не_туда_постав* не_этого не_тем не_той не_этим не_этой не_эту не_ту не_того не_хотел* \
        я_не_хотел*"
    INSTEAD "instead instead_of rather_than вместо"
    OTHER "other another different друг*"
    UNDO "undo takeback take_back take_it_back take_that_back take_this_back go_back back revert retract rewind \
        roll_back cancel scratch_that can_you_take_back can_you_take_that_back can_you_take_it_back step_back back_up \
        reverse unplay redo_my restore scrap_that scrap_it forget_that forget_that_move ignore_that erase delete \
        remove_that отмен* верни* вернуть* вернем* назад обратно перехо* откат* отмота* переигра* отыграй_назад \
        восстанови* сотри удали* убери_ход"
    REDO "redo undo_the_undo undo_my_undo как_было отмени_отмену отмененн*"
    NEW "new another fresh one_more next_game rematch нов* еще_одн* еще другую реванш"
    START "start begin начать начни* начнем начина*"
    RESTART "restart reset start_over start_again play_again begin_again start_afresh from_scratch start_all_over \
        new_one go_again another_round another_go заново сначала по_новой сброс* сыграем_еще сыграть_еще начн*_снова \
        с_нуля с_чистого_листа перезапус*"
    SWAP "swap switch change flip поменя* смени* смена меняем* меняться махнем*"
    RESIGN "resign* surrender* concede give_up forfeit you_win i_lose throw_in_the_towel you_got_me сдаюсь сдаться \
        сдамся сдаемся сдаю сдават* капитул* я_проиграл* ты_победила ты_выиграла признаю_поражение сдаешься сдаетесь \
        сдавай*"
    DRAW "draw tie split_the_point half_a_point drawn ничь* ничей* вничью миров* мир"
    OFFER "offer* propose accept agree* call_it want_a you_want you_like settle shake fancy interested do_you_want \
        предлага* предлож* соглас* хочешь разойд* соглаш* хотите как_смотришь"
    LEVEL "level skill difficulty strength уровен* уровн* сложност*"
    RATING "rating elo rated рейтинг* эло"
    HARDER "harder stronger tougher more_difficult too_easy increase raise higher level_up сложнее посложнее труднее \
        потруднее сильнее посильнее усложни повыс* увелич* выше слишком_легко"
    EASIER "easier weaker too_hard too_difficult too_strong go_easy decrease lower level_down take_it_easy проще \
        попроще легче полегче слабее послабее упрости пониз* уменьш* ниже слишком_сложно"
    QUIZ "quiz* test ask asking question* memory drill challenge проверь* проверя* проверк* спроси спрашива* вопрос* \
        тренир* потренир* викторин* задай задавай память погоняй потестируй протестируй поспрашивай экзамен*"
    EVERY "every each after_every after_each кажд* через раз_в после_кажд*"
    OFF "off stop disable enough no_more хватит выключи отключи стоп перестань прекрати больше_не"
    BRIEF "brief* shorter concise terse less short_answers short_replies keep_it_short talk_too_much too_much_talk* \
        too_wordy too_verbose too_long too_chatty shorten short_version short_mode just_the_moves only_the_moves \
        quick_answers fewer_words answers_short replies_short it_short be_short things_short кратк* короче покороче \
        коротко коротки*_ответ* меньше поменьше лаконичн* много_говор* много_болта* много_слов слишком_длинно \
        слишком_долго без_подробност* без_лишн*_слов только_ходы сжато без_лишн*_подробност*"
    FULL "verbose detail* longer in_full full_answers full_replies long_answers long_replies normal normally \
        more_detail* full_sentences full_mode подробн* поподробн* полны*_ответ* развернут* как_обычно как_раньше \
        полностью_называй обычн*_режим"
    CONFIRM "confirming confirmation* confirm_every confirm_each confirm_all confirm_my confirm_moves ask_before \
        ask_me_before don't_confirm dont_confirm подтверждени* подтверждай* подтверждать переспрашива*"
    SPEAK "talk speak answer* replies reply response* mode words keep use turn говори* отвечай* ответ* режим слов \
        болтай"
    WAIT "wait hold_on hang_on hold_up think thinking moment a_second one_second a_sec one_sec sec minute let_me_see \
        one_moment one_minute need_time more_time some_time pause not_so_fast a_minute two_seconds a_few_seconds \
        bear_with_me be_right_back brb break take_five take_a_break hold calculat* ponder* figure consider* concentrat* =hmm =hm =um =hmmm \
        focus подожди* погоди* постой* стой подума* думаю секунд* минут* одну_секунд* одну_минут* момент сейчас щас \
        пауз* не_торопи* не_спеши* соображ* размышля* =хм =эм =ммм обожди* повремени* прикин* посчита* считаю \
        поразмысл* сообраз* обдум* перерыв передохн* сек мгновен* время времени сосредоточ*"
    THANKS "hi hello hey thanks thank_you good_morning good_evening good_afternoon got_it i_see understood cool great \
        nice nice_move good_move good_game well_played wow ready awesome excellent perfect brilliant cheers gotcha \
        nice_one interesting ouch damn impressive oh_no take_your_time take_care i'm_back i_am_back we're_back \
        how_are_you привет здравствуй* добр*_день добр*_вечер добр*_утро спасибо большое_спасибо спасибо_большое \
        благодарю понятно ясно понял поняла отлично класс круто супер молодец ого готов готова ладненько спс здорово \
        замечательно прекрасно неплохо хитро интересненько ничего_себе вот_это_да приветик как_дела"
    THANKS_FOR "thanks_for thank_you_for спасибо_за спасибо_что"
    HELP "help commands instructions rules can_i_say can_you_do can_i_ask can_i_do how_does_this_work how_to_play \
        how_do_i_play помощь помоги* справк* команд* умеешь правила инструкци* можно_сказать можно_спросить как_играть \
        как_пользоваться как_это_работает"
    STATUS "status статус"

    ; // The forms.
    /// Words that change no move, whatever they mean in a request. None tells whose piece it is, or when.
    IDLE "that this one it we'll think alright yes yeah is square squares squared space spaces file rank row piece en \
        hand suppose am past straight away diagonally quietly gotta shall guy which that's cool great fine sure hi ahh \
        mmm mhm all nice good onward own course obviously definitely things off other another towards toward wow again \
        safety near center centre middle home sir yep yup righto places start begin open opening give continue б опять \
        снова да окей ок ага угу эээ будет пусть пускай хотел хотела это этот эта эту поле поля полей клетк* клеточк* \
        шаг линии линию вертикал* горизонтал* ряд фигур* тот та котор* тебе вам ним ней что сюда сразу спокойно смело \
        начала первым короче вобщем общем значится решено прям диагонали стоящ* свое своими пора конца упора другого \
        другой другую другим другая этого этой этим конечно естественно разумеется центр центре тихонько потихоньку \
        аккуратно начнем начинаю продолжаю продолжу"
    COURTESY "please ok okay alright well so um uh er hmm now just alice ladya let's lets sorry пожалуйста алиса давай \
        давайте ка ну ладно эм ээ извини*"
    MODAL "should"
    NAME "ladya alice алиса"
    SPEAKER "i i'm i've i'd я могу"
    POLITE "you можешь можете"
    PRONOUN "it him she her он она его ее него нее им ею ей ему нему"
    THERE "there туда там"
    RELATIVE "that that's which котор* что"
    ARTICLE "a an the"
    TO "to к ко до"
    AT "on at"
    FROM "from с со"
    BY "by"
    OTHER_PREPOSITION "with of into onto на в во из от для"
    BUT "but а"
    THEN "now then теперь тогда давай"
    BACK "back назад обратно вернись"
    MOVES "moves ходы ходов хода"
    REPLY "answer* repl* respon* ответ* отвеч*"
    NTH "second third fourth fifth sixth seventh eighth втор* трет* четверт* пято* пяты* пятая пятую шесто* шестая \
        шестую седьм* восьмо* восьмая восьмую"
    FIRST "first former перв*"
    /// Words that show that the number before them is not a rank.
    COUNTED "move* th st nd rd ход* й нуля ноля"
    STEP "square space step клетку клеточку клетка поле шаг"
    STEPS "squares spaces steps клетки клеток поля полей шага"
    /// Names of files that are far more often ordinary words.
    COMMON "a be see each if of off he а и с в б же"
    TAG_WORD "right correct yes yeah no да так нет"
    /// Exclamations that are as often about Ladya's move as about the player's own slip.
    CRY "oops whoops oopsie whoa ой упс"
    PURPOSE "attacking hitting eyeing aiming targeting guarding covering supporting preparing defending protecting \
        threatening pinning forking developing blocking because чтобы потому нападая защищая угрожая связывая атакуя \
        прикрывая нападением атакой угрозой вилкой"
    /// A verb of attack or defence whose subject is the piece that is named. `marking` finds it.
    ACTIVE ""
}

pub const NONE: Ideas = Ideas::empty();

groups! {
    GLUE = FILLER ASIDE;
    PREPOSITION = TO AT FROM BY OTHER_PREPOSITION;
    ORDINALS = FIRST NTH;
    COLOURS = WHITE BLACK;
    WHOSE = MY YOUR YOU COLOURS;
    THING = PIECE PLACE;
    /// What names a move, or a part of one.
    OF_A_MOVE = THING WHICH CASTLE;
    /// What a question may be about.
    SUBJECT = WHOSE THING WHICH SQUARE PIECES;
    QUESTION_WORD = WHAT WHERE HOW WHY;
    /// Words that any question may have.
    ASKING = WHAT ASK BE HAVE TELL IT ON ALL TAG SORRY FORGOT RECALL ABOUT;
    /// Words that turn a rule's other required words into a question.
    ASKS = WHAT ASK BE HAVE TELL TAG MANY SHOW;
    LOOKING = SQUARE EMPTY FILE RANK ABOUT PIECES QUIZ;
    TROUBLE = ATTACKED DEFENDED HANGING LOOSE SAFE THREAT DANGER;
    OF_THE_GAME = GAME POSITION BOARD;
    ORDERS = UNDO REDO RESTART NEW RESIGN DRAW SWAP;
    PROPOSING = CAN SHOULD ABOUT HAVE MOVE GAME YOU;
    APOLOGY = NO IT BE PAST MY SORRY WAIT;
    UNDOING = MOVE LAST IT MY YOUR NUMBER ON TAKE OOPS SORRY NO NEXT SPEAK GAME WAIT;
    /// Words that seldom change what a question is about.
    SLIGHT = GAME BOARD POSITION PIECES SQUARE HOW SHOW SPEAK YES THANKS WAIT NEXT START REPEAT HELP ACTUALLY ORDINAL
        EVERY FULL TURN OFF OR OTHER OFFER;
    /// Words that no guess may leave over.
    WEIGHTY = THING NOT NO OOPS LATER TAKE CASTLE CHECK MATE ATTACK DEFEND ATTACKED DEFENDED HANGING LOOSE SAFE THREAT
        DANGER PIN DIAGONAL UNDO RESIGN DRAW BETTER;
    /// With any of these a move is being talked about, not made.
    TALK = QUESTION_WORD ASK BE NOT NO PAST LATER IF CAN SHOULD OR TAG ABOUT FORGOT;
    /// Verbs whose ending can make them past.
    VERBS = MOVE TAKE CASTLE GOOD UNDO RESIGN SWAP OFFER START;
}
