class DriverInfo extends AIInfo {
    function GetAuthor() { return "Stockrig"; }
    function GetName() { return "Driver"; }
    function GetShortName() { return "SRDR"; }
    function GetDescription() { return "Drives exported vehicles round a loop."; }
    function GetVersion() { return 1; }
    function GetDate() { return "2026-01-01"; }
    function GetAPIVersion() { return "13"; }
    function CreateInstance() { return "Driver"; }
}

RegisterAI(DriverInfo());
