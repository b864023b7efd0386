"""Nouns that make a task of a clause with no verb of doing.

"Need new tyres" and "need new friends" have one shape, and moods are too many to list. So the things are listed,
and only words such as "spare" or "a new" let in one that is not.
"""

import re
from functools import cache

from secondbrain.language import words

# Bought or fetched. Coffee, wine and cigarettes are left out: "need a coffee" is a mood.
GOODS = """
    adapter antifreeze apple babysitter backpack bacon bag balloon banana bandage battery beans bearing bedding
    belt biscuit blade blanket bleach bolt boots box bracket brake bread broom brush bucket bulb butter cable
    candle card carrot cartridge case cement cereal chain chair charger cheese chicken chocolate cleaner cling
    clip clothes coat compost conditioner coolant costume cotton cream crisps cumin curtain deodorant desk
    dessert detergent diaper diesel dress drill drops duvet egg envelope fabric feed fertiliser fertilizer
    filter floss flour flower fluid foil folder food formula frame fridge fruit fuel fuse garlic gas gasket gift
    ginger glasses glove glue gravel grease groceries grout haircut hat headphones helmet herbs hinge honey hook
    hose ibuprofen inhaler ink insulin jacket jam jeans juice ketchup kettle key keyboard kibble label ladder
    lamp laptop lemon lens lentils lightbulb liquid litter lock lotion lumber mask mattress mayo medication
    medicine meds milk mince mop mouse mouthwash mulch mustard nail napkin nappies nappy needle noodles notebook
    nozzle oats oil onion pad paint pan paper paprika paracetamol passport pasta pen pencil pepper petrol pill
    pillow pipe plaster plug plywood postage potato powder prescription present primer propane pump razor refill
    rice roll rope router salt sand sandpaper screw seal sealant seed service shampoo sheet shelf shirt shoe
    shorts silicone sitter snack soap sock softener soil solder spice sponge spray stain stamp staple strap
    string sugar suit suitcase sunscreen tablet tampon tape tea teabag thread ticket tile timber tire tissue
    tomato toner tool toothbrush toothpaste towel toy trainers treatment trousers tuna twine tyre umbrella
    uniform valve varnish vegetable vinegar vitamin washer wax wipe wiper wire wood yarn yeast yoghurt yogurt
    аккумулятор батарейка бензин билет ботинки бумага визитки витамины вода гвозди герметик гречка грунт
    грунтовка губка джинсы доски дрова зарядка зонт кабель капли капсулы картошка картридж кефир клей ключ
    колготки колесо колодки конверт корм костюм краска крем кроссовки крупа курица куртка лампа лампочка
    лекарство линзы лук макароны масло матрас мешки молоко мука мыло мясо наполнитель насос наушники нитки носки
    обои обувь овощи очки пакет пальто памперсы паста пеленки перчатки платье плитка подарок подгузники подушка
    полотенце порошок провод продукты прокладка пылесос резина рис розетка рубашка ручка рюкзак салфетки
    саморезы сапоги сахар семена сковородка скотч сменка смеситель смесь сметана соль средство стул сыр таблетки
    творог тетрадь тонер торт туфли удлинитель фильтр форма фрукты хлеб цветы цемент чай чайник чемодан чернила
    чешки шампунь шапка шины шланг шуруп щетка яйца"""
# Made for someone who waits.
PAPERS = """
    abstract accounts agenda analysis answer application article assignment audit backup bill brief budget
    certificate chapter claim comments contract copy coursework cv deck declaration deliverable demo deposit
    design details dissertation document domain draft drawing dues essay estimate expenses fee feedback figures
    file fine forecast form grades grant homework insurance intro introduction invoice lease letter licence
    license list logo manuscript membership minutes mockup mortgage newsletter notes numbers outline paper
    paperwork payment payroll permit photo pitch plan policy portfolio post presentation proposal quote reading
    receipt reference registration renewal rent reply report results resume return review rota rsvp schedule
    script signature slides slip spec spreadsheet statement submission subscription summary survey tax tender
    thesis timesheet totals transcript translation tuition update vat visa wireframe
    абонемент акт анкета аренда бюджет взнос виза выписка график данные декларация диплом доверенность договор
    доклад документы домашка загранпаспорт заявка заявление интернет ипотека карта квартплата квитанция
    коммуналка контакты кредит курсовая макет накладная налог оплата осаго ответ отзыв отчет отчетность паспорт
    перевод письмо план платеж платежка подписка показания полис права правки предложение презентация пропуск
    прототип расчет резюме реферат садик сводка слайды смета согласие список справка статья страховка счет
    табель таблица тезисы текст тз фото цифры чек черновик чертеж штраф эскиз"""
# Attended at a set time.
EVENTS = """
    appointment appt assessment audition barber bloods booster briefing cardiologist catchup checkup
    chiropractor clinic concert consultation counselling demo dentist dermatologist doc doctor fitting gp
    groomer hairdresser hearing hygienist inspection interview jab kickoff lesson mammogram massage meeting mot
    mri notary optician orientation orthodontist osteopath pediatrician physio podiatrist practice presentation
    recital rehearsal retro review scan seminar session solicitor surgery test therapist therapy training tutor
    ultrasound vaccination vet viewing webinar workshop xray
    анализы вебинар ветеринар врач встреча гинеколог дерматолог зачет зубной кардиолог консультация логопед лор
    маникюр массаж мрт мфц невролог нотариус окулист ортодонт осмотр парикмахер педиатр планерка поликлиника
    прививка прием психолог репетитор репетиция собеседование собрание совещание созвон стоматолог стрижка
    терапевт техосмотр узи урок хирург шиномонтаж"""
# Mended, cleaned or handed back.
BELONGINGS = """
    alarm balcony bathroom bed bike bin blinds boiler book brakes car carpet cat ceiling chimney computer cooker
    deck dishwasher dog door drain dryer engine fan faucet fence floor freezer furnace garage garden gate grass
    gutter heater hedge hob kitchen laundry lawn library light machine mower oven package parcel patio phone
    plant pool printer radiator roof scooter screen server shed shower sink site stove tank tap toilet trailer
    truck van wall watch website window windscreen
    балкон белье ванна велосипед дверь заказ замок квартира книга компьютер котел кран крыша куртка кухня машина
    мусор ноут ноутбук окно посуда посылка принтер стиралка телефон унитаз холодильник"""

MEDICINES = "antibiotics insulin medicine meds pills tablets антибиотик лекарство таблетки укол"
# Gone to on an errand.
PLACES = """
    bank chemist cleaners dmv dump embassy garage pharmacy tailor
    автосервис аптека банк военкомат налоговая почта посольство сервис химчистка"""
PEOPLE = """
    accountant adult agent aunt baby bank boss boy boyfriend brother builder child children client colleague
    company council customer dad daughter doctor driver electrician everybody everyone family father folks
    friend girl girlfriend government gran grandma grandpa guy husband kid kids lady landlord leader man manager
    mechanic men mom mother mum neighbor neighbour nobody parent partner people person plumber police politician
    president school sister somebody someone son staff student supplier teacher team tenant therapist uncle user
    wife woman women worker
    бабушка брат врач девушка дети друг друзья жена люди мам мама муж мужик начальник папа парень правительство
    президент сестра сосед сотрудник теща человек"""
_MOODS = """
    adventure advice air angle answer approach asleep attitude back bed beer beginning better body brain break
    career cause challenge chance change chapter city closed coffee colder confidence control country courage
    culture danger data day depth done dream drink energy era excuse excuses eyes face faith fine focus frost
    fun game goal gone grandchildren habit head heart heat help here hobby holiday home hope hour house hug idea
    identity information it job joy knees language laugh leader league legs life look love luck mind mindset
    minute miracle model money month mood motivation music name nap night normal obsession office open option
    outlook over pace passion patience peace perspective place plan practice prices project purpose quiet rain
    ready reason rest results rhythm role room routine season seat self sense series shape show shut sleep snow
    song soul space start steam storm story strategy structure sun sunshine system there thing thought time
    touch town trust vacation vibe view vision warmer way weather week weekend wind wine woods word words work
    world year
    весна весны взгляд время выходной глава год голова гостей готово день деньги дождь дом жара жизнь зима идея
    каникулы концерт кофе лета лето лучше любовь мир мозг мороз мысль нас начало неделя нервы опыт осень отдых
    отпуск перемены план погода подход покой работа ребенка сезон сериал сила силы смысл снег сон спина страна
    тело терпение тишина фильм хобби цель чуда шанс этап"""
_ABSTRACT = re.compile(r"\w{2}(?:ness|ity|athy|ism|ship|[ae]nce|[st]ion|ment|thing|ость|ние|ния|ция|ство)\b")


def names(text: str, *kinds: str) -> bool:
    """Whether a word of `text` is a thing of one of these kinds."""
    stems = {words.stem(word) for word in words.split(words.fold(re.sub(r"['’]s\b", "", text)))}
    return any(stems & _stems(kind) for kind in kinds)


@cache
def _stems(kind: str) -> frozenset[str]:
    return frozenset(words.stem(words.fold(word)) for word in kind.split())


def is_known(text: str) -> bool:
    return names(text, GOODS, PAPERS, EVENTS, BELONGINGS, PLACES)


def is_person(word: str) -> bool:
    return names(word, PEOPLE)


def may_be_bought(text: str) -> bool:
    """For words that are in no list of goods: whether nothing shows them to be a mood or a person."""
    return not (names(text, _MOODS, PEOPLE) or _ABSTRACT.search(text))
