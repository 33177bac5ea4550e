//! The English words of each idea, written as [`super::vocabulary`] describes.

use super::vocabulary::*;

words! {
    FILLER "a an the i i'll i'd i'm let let's lets me we will would like want wanna going gonna guess just then now so \
        well ok okay and um uh er hmm oh please thanks alice ladya over out for of in th st nd rd way quickly simply \
        little here hey umm uhh hm ah mm ugh aha anyway finally also very really totally along across through kindly \
        alrighty try do get in_that_case if_so time_to my_next all_right i_like_to i'd_like_to i_win i_won"
    ASIDE "us to need still currently right_now at_the_moment exactly thank_you can_you could_you would_you will_you \
        can_we could_we shall_we i_think my_move_is there with from as by up only too bit much quite already yet even \
        s make set go_ahead_and that's_it at_all anymore side current exact present i_suppose anyways anywhere \
        somewhere ever maybe perhaps guys man dear dude buddy mind hmmm yo kind sort lot completely quick real \
        honestly basically presently today far for_me this_time right_here somehow my_next_move_is the_move_is but \
        because into onto looking looks seem itself myself could_i_get can_i_get can_i_have may_i_have could_i_have \
        under than argh whoa darn shh dead"
    MY "my mine our"
    ME "i i'm i've me"
    YOUR "your yours his her hers their theirs opponent* enemy"
    YOU "you you're you've you'd she he they she's he's can_you_take can_you_capture can_you_castle can_you_still \
        do_you"
    WHITE "white white's whites as_white"
    BLACK "black black's blacks as_black"

    WHAT "what what's whats which who who's whose anything something anyone anybody"
    WHERE "where where's wheres find locate location whereabouts whereto"
    HOW "how how's"
    MANY "many count"
    WHY "why when"
    ASK "does do_i do_we do_you will_i would_i will_it would_it whether wonder* do_you_think do_you_know do_you_see \
        do_you_remember do_you_want do_you_reckon do_you_mind"
    BE "is are am be being it's that's there's stand* sit sits sitting located placed left_on in_check occup* lives \
        they're what's who's where's"
    HAVE "have has got i've you've having"
    TELL "tell read give list name say know remind describe recite call announce hear explain see look let_me_know \
        run_me_through walk_me_through take_me_through run_through go_through run_down state mention check_if \
        check_whether report inform find_out need_to_know heard understood"
    IT "it that this that's it's those these them"
    ON "on at"
    AND "and also as_well"
    ABOUT "what_about how_about about"
    ALL "all whole entire full every everything complete so_far any some left remain*"
    NOT "not don't dont never won't can't cannot didn't isn't aren't haven't hasn't doesn't shouldn't wouldn't without \
        avoid not_yet not_now not_really no_way no_need don't_confirm dont_confirm"
    PAST "did didn't was were had wasn't took went gone taken been ago earlier yesterday have_i_ever messed_up \
        screwed_up blundered came done just_put already_put made"
    LATER "later afterwards eventually soon after next_move next_turn next_time plan planning tomorrow in_a_bit \
        in_a_while next_i'll afterward"
    IF "if supposing imagine assuming happen* suppose say_i what_then"
    CAN "can could may able legal* possible allowed available option* can_you_take can_you_capture can_you_still \
        can_you_castle possibilit* movable castling_rights"
    SHOULD "should shall ought"
    OR "or either"
    TAG "isn't_it is_that_right am_i_right is_that_correct don't_i don't_you haven't_i haven't_you isn't_there \
        aren't_they isn't_he is_it_not right_or_wrong or_not"
    RECALL "still already believe remember recall probably apparently supposedly seems thought currently just_checking \
        to_check to_confirm make_sure double_check to_be_sure"

    MOVE "move moves moved moving play plays played playing go goes going went gone put place turn made make reach \
        reply replied answer* respond* response jump* step* good_move nice_move am_going am_playing am_moving is_going \
        is_moving bring send retreat* escape run push* advanc* land from_move_one from_move_1 from_the_first_move done \
        just_put already_put puts putting drop drops making giving deliver shift stick park sacrifice sacrifices sac \
        pick choose nudge comes come heads walk walks runs plant lift lifts open_with give_check give_mate \
        give_checkmate"
    TAKE "take takes taking took taken captur* eat eaten grab can_you_take can_you_capture eats grabs kill kills chop \
        chops snatch* nab x : can_i_win"
    LOSSES "lost losses off_the_board"
    CASTLE "castle castles castling castled can_you_castle cassel castling_rights"
    CHECK "check checks checked checking give_check in_check out_of_check"
    MATE "mate checkmate give_mate give_checkmate mates"
    SQUARE "square squares cell field spot spots space"
    EMPTY "empty free vacant occupied occupies clear nothing nobody none open blocked vacated"
    FILE "file column"
    RANK "rank row"
    HOME_RANK "back_rank back_row last_rank home_rank"
    DIAGONAL "diagonal*"
    AROUND "around near next_to beside surround*"
    ROUTE "route_to route_from path way_to get_to get_from"
    STRUCTURE "structure skeleton chain* doubled isolated passed_pawn* passer*"
    PIECES "piece pieces men army"
    POSITION "position positions setup layout situation"
    BOARD "board diagram"
    SHOW "show draw print display see"
    GAME "game match games rematch"
    RECORD "history record notation scoresheet pgn move_list"
    OPENING "opening variation gambit theory"
    LAST "last latest previous recent recently just few latter former old"
    EARLIER "before_that before_this before_last before_it one_before penultimate"
    END_UP "end_up ended_up"
    BEGINNING "beginning start from_the_top from_move_one from_move_1 from_the_first_move"
    ORDINAL "number"
    LOST "lost_track lose_track losing_track i'm_lost am_lost got_lost totally_lost completely_lost bit_lost confused \
        recap summar* where_are_we where_were_we going_on catch_me_up mixed_up lost_the_thread lost_my_place \
        refresh_my_memory overview lost_the_picture picture visuali* mixed lost_it drawing_a_blank blanked foggy fuzzy \
        disoriented muddled where_do_things_stand what's_the_situation bring_me_up_to_speed where_am_i lost_my_way \
        mental_board mental_picture in_my_head is_a_blur"
    FORGOT "forgot* forget don't_know dont_know don't_remember can't_remember cannot_remember do_not_know \
        do_not_remember no_idea no_clue not_sure dunno can't_recall don't_recall no_longer_know can't_tell \
        can't_picture can't_see haven't_a_clue"
    SKIP "skip pass"
    NEXT "next continue more go_on carry_on keep_going further what_else then_what the_rest go_further and_then \
        proceed continuing back_to_the_game"
    REPEAT "repeat again pardon huh once_more one_more_time come_again didn't_catch didn't_hear didn't_get missed \
        did_you_say you_said excuse_me say_what what_was_that didn't_get_that missed_that didn't_understand \
        don't_understand can't_hear couldn't_hear slower slowly"
    SPELL "spell* phonetic*"

    ATTACK "attack attacks attacking hit hits hitting aim* target* eye* control* pressur* pointing bearing looking_at \
        sees going_after"
    DEFEND "defend defends defending protect protects protecting guard guards guarding cover covers covering support \
        supports supporting backing backs_up holding holds"
    ATTACKED "attacked under_attack under_fire under_threat threatened in_danger controlled attacker*"
    DEFENDED "defended protected guarded covered supported protection defence defense defender*"
    HANGING "hang* en_prise for_free free_piece* about_to_lose going_to_lose free_to_take up_for_grabs"
    LOOSE "loose undefended unprotected unguarded not_defended not_protected"
    SAFE "safe safely risky dangerous risk unsafe secure vulnerable exposed"
    THREAT "threat threats threaten threatens threatening"
    DANGER "danger watch_out worry your_plan your_idea you_planning watch_for look_out careful worried concern* afraid \
        coming_at what_are_you_after you_up_to you_want_to_do do_you_want_to_do you_trying_to_do you_going_to_do \
        do_you_plan* your_intention*"
    PIN "pin pins pinned pinning"
    ESCAPE "get_out* out_of_check escape escapes evade parry"
    AHEAD "winning losing ahead behind leading lead advantage eval* assess* chances doing upper_hand worse equal \
        winner edge on_top how's_it_going how_do_i_stand how_do_we_stand how_do_things_stand who_wins"
    MATERIAL "material score balance points am_i_up am_i_down more_pieces more_material extra_piece* extra_pawn* \
        a_piece_up a_pawn_up a_piece_down a_pawn_down up_a_piece up_a_pawn down_a_piece down_a_pawn piece_count"
    BETTER "better best strongest stronger"
    GOOD "good bad mistake blunder* strong weak fine decent wise sound any_good idea ok okay alright terrible \
        good_move nice_move what_do_you_think do_you_like how_good rate smart clever stupid dumb silly sensible \
        reasonable playable solid awful horrible poor dubious mess_up messed_up screw_up screwed_up work works \
        make_sense makes_sense crazy insane mad tempting promising natural i_like"
    HINT "hint hints suggest* advice advise recommend* tip clue stuck would_you_play would_you_do would_you_move \
        what_now now_what any_ideas your_suggestion would_you_go your_choice how_to_move what_to_play what_to_do \
        what_to_move where_to_go where_to_move"
    LESSON "lesson* learn* review analy* mistakes blunders errors go_wrong went_wrong do_wrong did_wrong go_over \
        improve debrief feedback what_could_i_have_done_better what_should_i_have_done what_should_i_have_played"
    TURN "turn"
    COLOUR "colo* side sides places seats as_white as_black shade"

    YES "yes yeah yep yup sure correct right ok okay confirm* exactly absolutely definitely of_course alright \
        that's_right that_one =y =i_do yes_i_do =please_do yea aye yah uh_huh indeed certainly obviously affirmative \
        go_on_then why_not_then"
    NO "no nope nah cancel never_mind nevermind forget_it neither no_way not_yet not_now not_really =n negative \
        no_thanks no_thank_you don't_do_that =don't =do_not leave_it"
    DO_IT "do_it play_it do_that play_that make_it make_that_move play_this go_ahead go_for_it go_with_that go_with_it \
        i'll_take_it sounds_good make_it_so i'll_do_that i'll_play_it let's_go go_for_that use_that take_your_advice \
        follow_your_advice =go"
    MEANT "meant i_mean i_said i_wanted make_that scratch_that correction change_that_to change_it_to should_be \
        make_it change_to change_my_move_to replace_it_with replace_that_with switch_that_to i_meant_to_say \
        should_have_been was_supposed_to_be i_asked_for"
    SORRY "sorry"
    ACTUALLY "actually on_second_thought* rather stop"
    OOPS "oops whoops oopsie wrong misheard misspoke misunderstood my_mistake my_bad not_what_i_said not_what_i_meant \
        not_what_i_wanted didn't_say didn't_mean did_not_say did_not_mean not_that i_made_a_mistake whoa mistake_sorry \
        by_mistake accident* slip typo you_got_it_wrong got_that_wrong heard_wrong misread not_this wrong_one \
        didn't_want"
    INSTEAD "instead instead_of rather_than"
    OTHER "other another different"
    UNDO "undo takeback take_back take_it_back take_that_back take_this_back go_back back revert retract rewind \
        roll_back cancel scratch_that can_you_take_back can_you_take_that_back can_you_take_it_back step_back back_up \
        reverse unplay redo_my restore scrap_that scrap_it forget_that forget_that_move ignore_that erase delete \
        remove_that"
    REDO "redo undo_the_undo undo_my_undo"
    NEW "new another fresh one_more next_game rematch"
    START "start begin"
    RESTART "restart reset start_over start_again play_again begin_again start_afresh from_scratch start_all_over \
        new_one go_again another_round another_go"
    SWAP "swap switch change flip"
    RESIGN "resign* surrender* concede give_up forfeit you_win i_lose throw_in_the_towel you_got_me"
    DRAW "draw tie split_the_point half_a_point drawn"
    OFFER "offer* propose accept agree* call_it want_a you_want you_like settle shake fancy interested do_you_want"
    LEVEL "level skill difficulty strength"
    RATING "rating elo rated"
    HARDER "harder stronger tougher more_difficult too_easy increase raise higher level_up"
    EASIER "easier weaker too_hard too_difficult too_strong go_easy decrease lower level_down take_it_easy"
    QUIZ "quiz* test ask asking question* memory drill challenge"
    EVERY "every each after_every after_each"
    OFF "off stop disable enough no_more"
    BRIEF "brief* shorter concise terse less short_answers short_replies keep_it_short talk_too_much too_much_talk* \
        too_wordy too_verbose too_long too_chatty shorten short_version short_mode just_the_moves only_the_moves \
        quick_answers fewer_words answers_short replies_short it_short be_short things_short"
    FULL "verbose detail* longer in_full full_answers full_replies long_answers long_replies normal normally \
        more_detail* full_sentences full_mode"
    CONFIRM "confirming confirmation* confirm_every confirm_each confirm_all confirm_my confirm_moves ask_before \
        ask_me_before don't_confirm dont_confirm"
    SPEAK "talk speak answer* replies reply response* mode words keep use turn"
    WAIT "wait hold_on hang_on hold_up think thinking moment a_second one_second a_sec one_sec sec minute let_me_see \
        one_moment one_minute need_time more_time some_time pause not_so_fast a_minute two_seconds a_few_seconds \
        bear_with_me be_right_back brb break take_five take_a_break hold calculat* ponder* figure consider* \
        concentrat* =hmm =hm =um =hmmm focus"
    THANKS "hi hello hey thanks thank_you good_morning good_evening good_afternoon got_it i_see understood cool great \
        nice nice_move good_move good_game well_played wow ready awesome excellent perfect brilliant cheers gotcha \
        nice_one interesting ouch damn impressive oh_no take_your_time take_care i'm_back i_am_back we're_back \
        how_are_you"
    THANKS_FOR "thanks_for thank_you_for"
    HELP "help commands instructions rules can_i_say can_you_do can_i_ask can_i_do how_does_this_work how_to_play \
        how_do_i_play"
    STATUS "status"

    IDLE "that this one it we'll think alright yes yeah is square squares squared space spaces file rank row piece en \
        hand suppose am past straight away diagonally quietly gotta shall guy which that's cool great fine sure hi ahh \
        mmm mhm all nice good onward own course obviously definitely things off other another towards toward wow again \
        safety near center centre middle home sir yep yup righto places start begin open opening give continue"
    COURTESY "please ok okay alright well so um uh er hmm now just alice ladya let's lets sorry"
    MODAL "should"
    NAME "ladya alice"
    SPEAKER "i i'm i've i'd"
    POLITE "you"
    PRONOUN "it him she her"
    THERE "there"
    RELATIVE "that that's which"
    ARTICLE "a an the"
    TO "to"
    AT "on at"
    FROM "from"
    BY "by"
    OTHER_PREPOSITION "with of into onto"
    BUT "but"
    THEN "now then"
    BACK "back"
    MOVES "moves"
    REPLY "answer* repl* respon*"
    NTH "second third fourth fifth sixth seventh eighth"
    FIRST "first former"
    COUNTED "move* th st nd rd"
    STEP "square space step"
    STEPS "squares spaces steps"
    COMMON "a be see each if of off he"
    TAG_WORD "right correct yes yeah no"
    CRY "oops whoops oopsie whoa"
    PURPOSE "attacking hitting eyeing aiming targeting guarding covering supporting preparing defending protecting \
        threatening pinning forking developing blocking because"
}
