PRAGMA application_id = 1383033964;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        );
CREATE TABLE calls (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            world TEXT NOT NULL,
            opened REAL NOT NULL,
            desk_until REAL,
            revision INTEGER NOT NULL,
            posted INTEGER NOT NULL DEFAULT 0,
            created INTEGER NOT NULL DEFAULT 0,
            body TEXT NOT NULL
        );
INSERT INTO "calls" VALUES(1,'YAKl9Zp8bK3tWcuE','keep',1.79869700119114661217e+09,9e999,8,8,1,'{"id":"YAKl9Zp8bK3tWcuE","opened":1798697001.1911466,"touched":1798697001.2156632,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"str","title":"","test":{"kind":"check","score":12,"modifiers":[{"label":"Lever","bonus":1}],"aid":[{"label":"Mira: pushes","bonus":2,"score":11,"if_failed":0}]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"outcome":{"die":19,"target":15,"margin":-4,"success":false,"marginal":false,"natural":false,"base":12,"modifiers":[{"label":"Lever","bonus":1}],"aid":[{"label":"Mira: pushes","bonus":2,"die":11,"success":true}],"kind":"check"},"odds":0.705,"log":[{"at":1798697001.1911466,"user":"p1","deed":"proposed","result":null,"cost":null,"text":"Lever","number":2,"actor":null},{"at":1798697001.2046356,"user":"p2","deed":"proposed","result":null,"cost":null,"text":"Mira: pushes","number":null,"actor":"Actor.mira"},{"at":1798697001.2067518,"user":"gm","deed":"priced","result":null,"cost":null,"text":"Mira: pushes","number":2,"actor":null},{"at":1798697001.2088418,"user":"gm","deed":"priced","result":null,"cost":null,"text":"Lever","number":1,"actor":null},{"at":1798697001.2088418,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null},{"at":1798697001.2117512,"user":"p1","deed":"asked","result":null,"cost":{"text":"Noise","damage":null},"text":"","number":null,"actor":null},{"at":1798697001.2129843,"user":"gm","deed":"offered","result":null,"cost":{"text":"Zoë''s ferryman","damage":"1d4"},"text":"","number":null,"actor":null},{"at":1798697001.2141542,"user":"p1","deed":"accepted","result":"success_at_cost","cost":{"text":"Zoë''s ferryman","damage":"1d4"},"text":"","number":3,"actor":null},{"at":1798697001.2156632,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":3,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[{"sides":20,"faces":[11]},{"sides":20,"faces":[19]},{"sides":4,"faces":[3]}],"log":[]}');
INSERT INTO "calls" VALUES(2,'Ix9u80T2pO2D2eNj','keep',1.79869700121700811386e+09,1.79878340121966600418e+09,2,2,1,'{"id":"Ix9u80T2pO2D2eNj","opened":1798697001.217008,"touched":1798697001.219666,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"death","title":"","test":{"kind":"save","category":null,"traits":["poison"],"saves":{},"class":"elf","level":2,"scores":{"cha":16},"sheet_bonus":0,"modifiers":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":9,"target":10,"margin":-1,"success":false,"marginal":false,"natural":false,"base":12,"modifiers":[{"label":"Charisma","bonus":2}],"aid":[],"kind":"save","category":"death","reason":"trait","trait":"poison"},"odds":0.55,"log":[{"at":1798697001.217008,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]}],"opposed":false,"decision":null,"damage":{"formula":"3d6","on_success":"half"},"damage_total":11,"throws":[{"sides":20,"faces":[9]},{"sides":6,"faces":[4,5,2]}],"log":[{"at":1798697001.219666,"user":"gm","deed":"revealed","result":null,"cost":null,"text":"","number":null,"actor":null}]}');
INSERT INTO "calls" VALUES(3,'eozT24Zd21lqhUob','keep',1.79869700122079825401e+09,NULL,1,1,1,'{"id":"eozT24Zd21lqhUob","opened":1798697001.2207983,"touched":1798697001.2207983,"rulebook":"percentile","digest":"33f0553efd7f62c6","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"label":"agility","title":"","test":{"kind":"percentile","attribute":30,"difficulty":"easy","skill":null,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":40,"target":75,"margin":35,"success":true,"marginal":false,"natural":false,"base":75,"modifiers":[],"aid":[],"kind":"percentile","attribute":30,"difficulty":"easy","tick":false},"odds":0.75,"log":[{"at":1798697001.2207983,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[{"sides":100,"faces":[40]}],"log":[]}');
INSERT INTO "calls" VALUES(4,'ZZqk3pL4JMV09fj1','keep',1.79869700122300338745e+09,NULL,2,2,1,'{"id":"ZZqk3pL4JMV09fj1","opened":1798697001.2230034,"touched":1798697001.2261245,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.ogre","name":"Ogre","player_owned":false},"label":"str","title":"","test":{"kind":"check","score":18,"modifiers":[],"aid":[]},"hidden":true,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":12,"target":18,"margin":6,"success":true,"marginal":false,"natural":false,"base":18,"modifiers":[],"aid":[],"kind":"check"},"odds":0.9,"log":[{"at":1798697001.2230034,"user":"gm","deed":"numbered","result":null,"cost":null,"text":"","number":18,"actor":"Actor.ogre"},{"at":1798697001.2230034,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]},{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"str","title":"","test":{"kind":"check","score":13,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":9,"target":13,"margin":4,"success":true,"marginal":false,"natural":false,"base":13,"modifiers":[],"aid":[],"kind":"check"},"odds":0.65,"log":[{"at":1798697001.2230034,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]}],"opposed":true,"decision":{"winners":[0,1],"partial":false},"damage":null,"damage_total":null,"throws":[{"sides":20,"faces":[12]},{"sides":20,"faces":[9]}],"log":[{"at":1798697001.2261245,"user":"gm","deed":"decided","result":"success","cost":null,"text":"Ogre, Brand","number":null,"actor":null}]}');
CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE numbers (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            number INTEGER NOT NULL,
            PRIMARY KEY (world, actor, key)
        ) WITHOUT ROWID;
INSERT INTO "numbers" VALUES('keep','Actor.ogre','check:str',18);
CREATE TABLE probe (id INTEGER PRIMARY KEY, ballast BLOB);
CREATE TABLE replies (
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            id TEXT NOT NULL,
            call TEXT,
            code TEXT,
            message TEXT,
            PRIMARY KEY (world, user, id)
        ) WITHOUT ROWID;
INSERT INTO "replies" VALUES('keep','gm','id10','eozT24Zd21lqhUob',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id11','ZZqk3pL4JMV09fj1',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id12','ZZqk3pL4JMV09fj1',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id2','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id3','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id5','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id7','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id8','Ix9u80T2pO2D2eNj',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','id9','Ix9u80T2pO2D2eNj',NULL,NULL);
INSERT INTO "replies" VALUES('keep','p1','id0','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','p1','id4','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','p1','id6','YAKl9Zp8bK3tWcuE',NULL,NULL);
INSERT INTO "replies" VALUES('keep','p2','id1','YAKl9Zp8bK3tWcuE',NULL,NULL);
CREATE TABLE rows (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            opened REAL NOT NULL,
            seq INTEGER NOT NULL,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            waiting INTEGER NOT NULL,
            public INTEGER NOT NULL,
            sides INTEGER NOT NULL,
            die INTEGER,
            success INTEGER,
            odds REAL,
            PRIMARY KEY (world, actor, opened, seq, position)
        ) WITHOUT ROWID;
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79869700119114661217e+09,1,0,'Brand',1,0,1,20,19,0,0.705);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79869700121700811386e+09,2,0,'Brand',1,0,1,20,9,0,0.55);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79869700122300338745e+09,4,1,'Brand',1,0,1,20,9,1,0.65);
INSERT INTO "rows" VALUES('keep','Actor.mira',1.79869700122079825401e+09,3,0,'Mira',1,0,1,100,40,1,0.75);
INSERT INTO "rows" VALUES('keep','Actor.ogre',1.79869700122300338745e+09,4,0,'Ogre',0,0,0,20,12,1,0.9);
CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "rulebooks" VALUES('c479b8679df34663','{"name":"ose-house","title":"OSE, house rules","summary":"Unlike stock OSE: natural 1 and 20 mean nothing, Charisma adds to every save, and the last save is Chaos Magic.","abilities":[{"key":"str","name":"Strength","sheet":null},{"key":"int","name":"Intelligence","sheet":null},{"key":"wis","name":"Wisdom","sheet":null},{"key":"dex","name":"Dexterity","sheet":null},{"key":"con","name":"Constitution","sheet":null},{"key":"cha","name":"Charisma","sheet":null}],"bonus_steps":[-4,-2,-1,0,1,2,4],"cost_presets":[{"text":"It takes a turn","damage":null},{"text":"It makes noise","damage":null},{"text":"Gear is lost or broken","damage":null},{"text":"","damage":"1d4"}],"checks":{"natural_success":[],"natural_failure":[],"marginal":[-2,0],"costs":true,"aid":true,"opposed":true},"saves":{"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"order":["death","wands","paralysis","breath","chaos-magic"],"categories":{"death":{"name":"Death","traits":["death","poison"],"sheet":null,"column":null},"wands":{"name":"Wands","traits":["wand"],"sheet":"wand","column":null},"paralysis":{"name":"Paralysis","traits":["paralysis","petrification"],"sheet":null,"column":null},"breath":{"name":"Breath","traits":["breath"],"sheet":null,"column":null},"chaos-magic":{"name":"Chaos Magic","traits":["spell","rod","staff","magic"],"sheet":"spell","column":"spells"}},"classes":{"cleric":[{"from":1,"to":4,"death":11,"wands":12,"paralysis":14,"breath":16,"spells":15},{"from":5,"to":8,"death":9,"wands":10,"paralysis":12,"breath":14,"spells":12},{"from":9,"to":12,"death":6,"wands":7,"paralysis":9,"breath":11,"spells":9},{"from":13,"to":14,"death":3,"wands":5,"paralysis":7,"breath":8,"spells":7}],"dwarf":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":9,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8},{"from":10,"to":12,"death":2,"wands":3,"paralysis":4,"breath":4,"spells":6}],"elf":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":13,"breath":15,"spells":15},{"from":4,"to":6,"death":10,"wands":11,"paralysis":11,"breath":13,"spells":12},{"from":7,"to":9,"death":8,"wands":9,"paralysis":9,"breath":10,"spells":10},{"from":10,"to":10,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":8}],"fighter":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":14,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8}],"halfling":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":8,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8}],"magic-user":[{"from":1,"to":5,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":6,"to":10,"death":11,"wands":12,"paralysis":11,"breath":14,"spells":12},{"from":11,"to":14,"death":8,"wands":9,"paralysis":8,"breath":11,"spells":8}],"thief":[{"from":1,"to":4,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":5,"to":8,"death":12,"wands":13,"paralysis":11,"breath":14,"spells":13},{"from":9,"to":12,"death":10,"wands":11,"paralysis":9,"breath":12,"spells":10},{"from":13,"to":14,"death":8,"wands":9,"paralysis":7,"breath":10,"spells":8}],"normal-human":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18}],"monster":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18},{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":15,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8},{"from":16,"to":18,"death":2,"wands":3,"paralysis":4,"breath":3,"spells":6},{"from":19,"to":21,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":4},{"from":22,"to":null,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":2}]},"aliases":{"warpriest":"cleric","wizard":"magic-user","heflin":"halfling","magic user":"magic-user","normal human":"normal-human"},"ability":{"categories":[],"traits":[],"never":[],"key":"cha","bands":[{"from":1,"bonus":-3},{"from":4,"bonus":-2},{"from":6,"bonus":-1},{"from":9,"bonus":0},{"from":13,"bonus":1},{"from":16,"bonus":2},{"from":18,"bonus":3}]},"sheet_bonus":{"categories":["wands","chaos-magic"],"traits":["wand","spell","rod","staff","magic","poison"],"never":[],"name":"Against magic and poison"},"questions":{"plain":[],"magic":["magic"],"poison":["poison"]}},"percentile":null}');
INSERT INTO "rulebooks" VALUES('33f0553efd7f62c6','{"name":"percentile","title":"Percentile saves","summary":"Not OSE: d% under an attribute times 2.5, 2 or 1, or under a skill, which earns a tick.","abilities":[],"bonus_steps":[-20,-10,-5,0,5,10,20],"cost_presets":[],"checks":null,"saves":null,"percentile":{"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"difficulties":{"easy":"2.5","standard":"2","difficult":"1"}}}');
CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT) WITHOUT ROWID;
INSERT INTO "worlds" VALUES('keep',NULL);
CREATE INDEX calls_by_time ON calls (world, opened);
CREATE INDEX calls_unposted ON calls (world) WHERE posted < revision;
CREATE INDEX calls_on_desk ON calls (world, desk_until) WHERE desk_until IS NOT NULL;
CREATE INDEX rows_waiting ON rows (world, actor) WHERE waiting;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('browsers',1);
COMMIT;
