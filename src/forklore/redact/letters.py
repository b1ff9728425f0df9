"""Letters that readers take for one another, and that Unicode's normal forms keep apart."""

import re
import unicodedata

# The usual form of a kanji, then its other forms. Compatibility ideographs need no entry.
_OLD_FORMS = """
亜亞 悪惡 圧壓 囲圍 医醫 為爲 壱壹 隠隱 栄榮 営營 衛衞 鋭銳 駅驛 悦悅 閲閱 円圓 塩鹽 縁緣 艶艷
応應 欧歐 殴毆 桜櫻 奥奧 横橫 温溫 穏穩 仮假 価價 画畫 会會 絵繪 壊壞 懐懷 概槪 拡擴 殻殼 覚覺
学學 岳嶽 楽樂 渇渴 缶罐 巻卷 陥陷 勧勸 寛寬 関關 歓歡 観觀 顔顏 気氣 帰歸 亀龜 偽僞 戯戲 犠犧
旧舊 拠據 挙擧 虚虛 峡峽 挟挾 狭狹 郷鄕鄉 暁曉 区區 駆驅 勲勳 薫薰 径徑 茎莖 恵惠 掲揭 渓溪 経經
蛍螢 軽輕 継繼 鶏鷄 芸藝 撃擊 欠缺 研硏 県縣 倹儉 剣劍 険險 圏圈 検檢 献獻 権權 顕顯 験驗 厳嚴
戸戶 呉吳 娯娛 広廣 効效 恒恆 黄黃 鉱鑛 号號 国國 黒黑 砕碎 済濟 歳歲 剤劑 雑雜 参參 桟棧 蚕蠶
惨慘 産產 賛贊 残殘 糸絲 歯齒 児兒 辞辭 湿濕 実實 写寫 舎舍 釈釋 寿壽 収收 従從 渋澁 獣獸 縦縱
粛肅 処處 緒緖 叙敍 尚尙 将將 称稱 渉涉 焼燒 証證 奨奬 条條 状狀 乗乘 浄淨 剰剩 畳疊 縄繩 壌壤
嬢孃 譲讓 醸釀 触觸 嘱囑 真眞 寝寢 慎愼 尽盡 図圖 粋粹 酔醉 穂穗 随隨 髄髓 枢樞 数數 瀬瀨 声聲
青靑 清淸 静靜 税稅 窃竊 摂攝 説說 絶絕 専專 浅淺 戦戰 践踐 銭錢 潜潛 繊纖 禅禪 双雙 壮壯 争爭
荘莊 捜搜 挿插 巣巢 曽曾 痩瘦 装裝 総總 騒騷 増增 蔵藏 臓臟 即卽 属屬 続續 堕墮 対對 体體 帯帶
滞滯 台臺 滝瀧 択擇 沢澤 脱脫 担擔 単單 胆膽 団團 断斷 弾彈 遅遲 痴癡 虫蟲 昼晝 鋳鑄 庁廳 徴徵
聴聽 勅敕 鎮鎭 逓遞 鉄鐵 点點 転轉 伝傳 灯燈 当當 党黨 盗盜 稲稻 闘鬭 徳德 独獨 読讀 届屆 内內
弐貳 悩惱 脳腦 覇霸 拝拜 廃廢 売賣 麦麥 発發 髪髮 抜拔 晩晚 蛮蠻 秘祕 姫姬 浜濱 瓶甁 払拂 仏佛
併倂 並竝 餅餠 辺邊 変變 弁辨瓣辯 歩步 舗舖 宝寶 豊豐 褒襃 没沒 翻飜 毎每 万萬 満滿 麺麵 黙默
弥彌 訳譯 薬藥 与與 予豫 余餘 誉譽 揺搖 様樣 謡謠 来來 頼賴 乱亂 覧覽 竜龍 両兩 猟獵 緑綠 涙淚
塁壘 礼禮 励勵 戻戾 霊靈 齢齡 暦曆 歴歷 恋戀 錬鍊 炉爐 労勞 郎郞 楼樓 録錄 湾灣
"""
_IN_NAMES = """
高髙 崎﨑嵜碕㟢 辺邉 斉齊斎齋 浜濵 吉𠮷 島嶋嶌嶹 富冨 峰峯 野埜 柳栁桺 桑桒 館舘 淵渕渊 土圡𡈽
船舩 杉杦 松枩柗 秋穐龝 徳悳 国圀 剣劔劒剱 渋澀 鉄鐡 彦彥 晋晉 聡聰 亘亙 尭堯 巌巖 晃晄 桧檜
槙槇 遥遙 祢禰 禄祿 穣穰 萌萠 凛凜 瑶瑤 芦蘆 薮藪籔 篭籠 鴬鶯 鴎鷗 蛎蠣 鯵鰺 桝枡 梼檮 涛濤
祷禱 莱萊 蒋蔣 繍繡 蝉蟬 侠俠 倶俱 頴穎 砺礪 諌諫 壷壺 竃竈 曳曵 荊荆 橋槗𣘺 梅楳 柿柹 寿夀
喜㐂 功㓛 原厡 脇𦚰 和咊 村邨 群羣 涼凉 熙煕熈 昂昻 翠翆 場塲 鶴靏靎 間閒 厩廐 兎兔
"""
KANJI = {other: group[0] for group in (_OLD_FORMS + _IN_NAMES).split() for other in group[1:]}

# Most Latin letters say in their Unicode name which plain letter they come from. These do not.
_OTHERS = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ŋ": "ng", "ə": "e", "ǝ": "e", "ĸ": "q"}
_OTHERS |= {"ゖ": "け", "ゕ": "か", "ゐ": "い", "ゑ": "え", "ʻ": "", "ʿ": "", "ʾ": ""}
_LATIN = re.compile(r"LATIN SMALL LETTER (?:DOTLESS |OPEN |BARRED )?([A-Z])(?: WITH .+| BAR)?")
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_REPEATED = re.compile("(.)々")


def usual(char: str) -> str:
    """What a lower-case, decomposed character is commonly written as."""
    if latin := _LATIN.fullmatch(unicodedata.name(char, "")):
        return latin[1].lower()
    return _OTHERS.get(char, KANJI.get(char, char))


def written_out(text: str) -> str:
    """Müller as in a passport, mueller, and 佐々木 as 佐佐木."""
    return _REPEATED.sub(r"\1\1", unicodedata.normalize("NFC", text).lower().translate(_DIGRAPHS))
