"""Words that share many letters, by level, for edit distances."""

_WORDS = {
    1: """act age air ant ape arc are arm art ate ear eat era lie net oat oar one ore pan pat pea pet rat sat sea set
        sit tan tap tar tea ten tie toe ton top care cart cast coat dare dart date dear east lane late lead lean line
        meat near neat nest note pale pant part past pear rain rate read rent rest sale salt sane seat sent snap star
        stop tale tape team tear tone trap""",
    2: """alert alter arise asset baste blast brain cater chart cheat clean clear coast crane crate dance dream drain
        earth elder enter grain grant grape great heart inert irate lance large later learn least lemon liner metal
        nerve ocean olive onset paint panel paste pearl place plain plane plant plate point price print raise range
        react rinse risen roast route saint scale scare scent score share shore siren skate slate smart snare solar
        spare spear spine stain stair stale stand stare start steal steam stone store table taste tease tiger toast
        trace trade trail train treat trend trial water yeast
        advice answer antler artist aspect basket beaten better breath candle canter carpet castle cereal chaste
        create credit dealer desert detail direct easter eating entire estate faster garden gentle grease hasten
        insect insert intent island latent leader lesson letter linear listen little manner marine master mental
        nation native nature nectar orange orient parent pastel pencil planet plenty poster praise rattle reason
        recent regain relate remain rental repair retail retain saucer sample season secret senate senior silent
        sister spread stable strain strand stream street strike string talent tailor tender tennis travel winter""",
    3: """another article balance blanket captain caption central certain chapter cleaner climate contain content
        counter country courage curtain dentist distant eastern general glacier holster husband instant instead
        lantern leather lecture machine mansion measure mention message mineral minster monster natural neutral
        nothing oration painter partner passage patient pattern picture plaster pointer present printer problem
        protein quarter realise related release reptile retreat routine satchel scatter section serpent servant
        similar situate special stapler station stretch teacher theatre trailer trainer uniform variant weather
        western whisper ancestor birthday chestnut children constant creation creature daughter dinosaur distance
        dominant electric elephant entrance evaluate fountain generate hospital instance integral interest internal
        language marriage material medicine merchant moderate mountain national notation operator ordinary oriental
        ornament pleasant position possible practice pressure question reaction relation relative remember research
        restrain rotation sentence separate solution standard stranger strength terminal tomorrow treasure triangle""",
}
SPELLINGS = {level: words.split() for level, words in _WORDS.items()}
